import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("courses", "0009_kinds_of_question"),
    ]

    operations = [
        migrations.CreateModel(
            name="Figure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=24)),
                ("content_type", models.CharField(max_length=20)),
                ("used_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("checked_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("data", models.BinaryField()),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="figures",
                        to="courses.course",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("name", "course"), name="one_figure_of_each_name")
                ],
            },
        ),
    ]
