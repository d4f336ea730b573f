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
                ("basis", models.CharField(blank=True, max_length=32)),
                ("summary", models.JSONField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Suggestion",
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
                ("key", models.CharField(max_length=32)),
                ("method", models.CharField(max_length=10)),
                ("credit", models.FloatField(null=True)),
                ("low", models.FloatField(null=True)),
                ("high", models.FloatField(null=True)),
                ("unaided_credit", models.FloatField(null=True)),
                ("sts", models.FloatField(null=True)),
                ("cosine", models.FloatField(null=True)),
                ("flags", models.CharField(blank=True, max_length=200)),
                ("group", models.PositiveIntegerField(null=True)),
                ("review_rank", models.PositiveIntegerField(null=True)),
            ],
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
                ("decision", models.UUIDField(db_index=True)),
                ("made_at", models.DateTimeField()),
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
            name="ScoringRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_urgent", models.BooleanField(default=True)),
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
    ]
