from decimal import Decimal

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("courses", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="QuestionScoring",
            fields=[
                (
                    "question",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="scoring",
                        serialize=False,
                        to="courses.question",
                    ),
                ),
                ("leased_until", models.DateTimeField(null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("edition", models.CharField(blank=True, max_length=32)),
                ("encoder", models.CharField(blank=True, max_length=250)),
                ("summary", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Reassessment",
            fields=[
                (
                    "answer",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="courses.answer",
                    ),
                ),
                ("revision", models.PositiveIntegerField()),
                ("credit", models.FloatField(null=True)),
                ("is_flagged", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Suggestion",
            fields=[
                ("method", models.CharField(max_length=10)),
                ("credit", models.FloatField(null=True)),
                ("low", models.FloatField(null=True)),
                ("high", models.FloatField(null=True)),
                ("sts", models.FloatField(null=True)),
                ("cosine", models.FloatField(null=True)),
                ("flags", models.CharField(blank=True, max_length=200)),
                (
                    "answer",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="courses.answer",
                    ),
                ),
                ("revision", models.PositiveIntegerField()),
                ("key", models.CharField(max_length=32)),
                ("unaided_credit", models.FloatField(null=True)),
                ("group", models.PositiveIntegerField(null=True)),
                ("review_rank", models.PositiveIntegerField(null=True)),
                ("awaits_entailment", models.BooleanField(default=False)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("digest", models.CharField(max_length=64)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("preview", "Preview"),
                            ("waiting", "Waiting"),
                            ("reading", "Reading"),
                            ("saving", "Saving"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        db_index=True,
                        default="preview",
                        max_length=7,
                    ),
                ),
                ("choices", models.JSONField(default=dict)),
                ("leased_until", models.DateTimeField(null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("result", models.JSONField(default=dict)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uploads",
                        to="courses.course",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                ("name", models.CharField(max_length=300, primary_key=True, serialize=False)),
                ("seen_at", models.DateTimeField()),
                ("encoder", models.CharField(blank=True, max_length=250)),
                ("percent_downloaded", models.PositiveSmallIntegerField(default=0)),
                ("problem", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="Allocation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("section", models.CharField(blank=True, max_length=200)),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="allocations",
                        to="courses.assignment",
                    ),
                ),
                (
                    "marker",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="allocations",
                        to="courses.enrolment",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.question",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="MarkChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("out_of", models.DecimalField(decimal_places=2, max_digits=6)),
                ("comment", models.TextField(blank=True, max_length=10000)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("typed", "Typed"),
                            ("accepted", "Accepted after reading"),
                            ("bulk", "Accepted in bulk"),
                            ("imported", "Imported"),
                        ],
                        default="typed",
                        max_length=8,
                    ),
                ),
                ("is_blind", models.BooleanField(default=False)),
                ("is_copy", models.BooleanField(default=False)),
                ("seen_credit", models.FloatField(blank=True, null=True)),
                ("seen_method", models.CharField(blank=True, max_length=10)),
                ("revision", models.PositiveIntegerField(null=True)),
                ("saved_comment_ids", models.JSONField(blank=True, default=list)),
                ("own_points", models.DecimalField(blank=True, decimal_places=2, max_digits=6, null=True)),
                ("own_comment", models.TextField(blank=True, max_length=10000)),
                ("decision", models.UUIDField(db_index=True)),
                ("made_at", models.DateTimeField()),
                (
                    "cause",
                    models.CharField(
                        choices=[
                            ("marked", "Marked"),
                            ("undone", "Undone"),
                            ("comment", "A saved comment was edited"),
                            ("points", "The question’s points changed"),
                        ],
                        default="marked",
                        max_length=7,
                    ),
                ),
                ("changed_at", models.DateTimeField()),
                ("points", models.DecimalField(decimal_places=2, max_digits=6, null=True)),
                (
                    "answer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mark_changes",
                        to="courses.answer",
                    ),
                ),
                (
                    "changed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "marker",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Regrade",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.TextField(max_length=2000)),
                ("points_before", models.DecimalField(decimal_places=2, max_digits=6)),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "Waiting"), ("upheld", "Upheld"), ("declined", "Declined")],
                        default="open",
                        max_length=8,
                    ),
                ),
                ("reply", models.TextField(blank=True, max_length=2000)),
                ("decided_at", models.DateTimeField(null=True)),
                (
                    "answer",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="regrade",
                        to="courses.answer",
                    ),
                ),
                (
                    "decided_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ScoringRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "priority",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "Watched"), (1, "Arrived"), (2, "Long"), (3, "Afterwards")]
                    ),
                ),
                ("due_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scoring_requests",
                        to="courses.question",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SpotCheck",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("pool_size", models.PositiveIntegerField()),
                ("sample_size", models.PositiveIntegerField()),
                ("tolerance", models.PositiveSmallIntegerField()),
                ("errors", models.PositiveIntegerField(null=True)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="spot_checks",
                        to="courses.assignment",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="spot_checks",
                        to="courses.question",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Acceptance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("decision", models.UUIDField(unique=True)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="acceptances",
                        to="courses.assignment",
                    ),
                ),
                (
                    "spot_check",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="grading.spotcheck",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Trial",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("method", models.CharField(max_length=10)),
                ("credit", models.FloatField(null=True)),
                ("low", models.FloatField(null=True)),
                ("high", models.FloatField(null=True)),
                ("sts", models.FloatField(null=True)),
                ("cosine", models.FloatField(null=True)),
                ("flags", models.CharField(blank=True, max_length=200)),
                ("text", models.TextField()),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="trials",
                        to="courses.question",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="UploadFile",
            fields=[
                (
                    "upload",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="file",
                        serialize=False,
                        to="grading.upload",
                    ),
                ),
                ("data", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Mark",
            fields=[
                ("out_of", models.DecimalField(decimal_places=2, max_digits=6)),
                ("comment", models.TextField(blank=True, max_length=10000)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("typed", "Typed"),
                            ("accepted", "Accepted after reading"),
                            ("bulk", "Accepted in bulk"),
                            ("imported", "Imported"),
                        ],
                        default="typed",
                        max_length=8,
                    ),
                ),
                ("is_blind", models.BooleanField(default=False)),
                ("is_copy", models.BooleanField(default=False)),
                ("seen_credit", models.FloatField(blank=True, null=True)),
                ("seen_method", models.CharField(blank=True, max_length=10)),
                ("revision", models.PositiveIntegerField(null=True)),
                ("saved_comment_ids", models.JSONField(blank=True, default=list)),
                ("own_points", models.DecimalField(blank=True, decimal_places=2, max_digits=6, null=True)),
                ("own_comment", models.TextField(blank=True, max_length=10000)),
                ("decision", models.UUIDField(db_index=True)),
                ("made_at", models.DateTimeField()),
                (
                    "answer",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="courses.answer",
                    ),
                ),
                ("points", models.DecimalField(decimal_places=2, max_digits=6)),
                (
                    "marker",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("points__gte", 0), ("points__lte", models.F("out_of"))),
                        name="mark_in_range",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Reading",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=32)),
                ("data", models.BinaryField(null=True)),
                ("is_reread", models.BooleanField(default=False)),
                (
                    "question",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="readings",
                        to="courses.question",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("question", "digest"), name="one_reading_each")
                ],
            },
        ),
        migrations.CreateModel(
            name="SavedComment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(max_length=1000, verbose_name="comment")),
                (
                    "deduction",
                    models.DecimalField(
                        decimal_places=2, default=Decimal("0"), max_digits=6, verbose_name="deduction"
                    ),
                ),
                ("is_retired", models.BooleanField(default=False)),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="saved_comments",
                        to="courses.question",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("deduction__gte", 0)), name="deduction_in_range"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="FrozenSuggestion",
            fields=[
                (
                    "answer",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="frozen",
                        serialize=False,
                        to="courses.answer",
                    ),
                ),
                ("key", models.CharField(max_length=32)),
                ("points", models.DecimalField(decimal_places=2, max_digits=6)),
                ("out_of", models.DecimalField(decimal_places=2, max_digits=6)),
                ("step", models.CharField(max_length=5)),
                ("revision", models.PositiveIntegerField()),
                ("place", models.PositiveIntegerField(null=True)),
                (
                    "verdict",
                    models.CharField(
                        blank=True,
                        choices=[("agreed", "Agreed"), ("off", "Off"), ("skipped", "Skipped")],
                        max_length=7,
                    ),
                ),
                ("given", models.DecimalField(decimal_places=2, max_digits=6, null=True)),
                ("decision", models.UUIDField(null=True)),
                (
                    "marker",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "spot_check",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="frozen",
                        to="grading.spotcheck",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["spot_check", "place"], name="grading_fro_spot_ch_c83629_idx")
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("points__gte", 0), ("points__lte", models.F("out_of"))),
                        name="frozen_in_range",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Visit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reached_at", models.DateTimeField()),
                ("opened_at", models.DateTimeField(null=True)),
                ("skipped_at", models.DateTimeField(null=True)),
                ("marked_at", models.DateTimeField(null=True)),
                ("saw_suggestion", models.BooleanField(default=False)),
                (
                    "answer",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="visits",
                        to="courses.answer",
                    ),
                ),
                (
                    "marker",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="courses.enrolment"
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.question",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["question", "marker", "reached_at"], name="visits_in_order")
                ],
                "constraints": [models.UniqueConstraint(fields=("answer", "marker"), name="one_visit_each")],
            },
        ),
    ]
