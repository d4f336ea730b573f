from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import Case, F, When
from django.db.models.functions import Floor


def on_step(field: str, step: float) -> Case:
    last_step = 1 // step * step
    return Case(
        When(**{f"{field}__gte": (last_step + 1) / 2}, then=1.0),
        default=Floor(F(field) / step + 0.5) * step,
        output_field=models.FloatField(),
    )


def keep_shown_marks(apps: Apps, schema_editor: object) -> None:
    """Until its question is refreshed, a suggestion offers what it did: its mean, on the nearest step."""
    questions = apps.get_model("courses", "Question").objects
    for points, name in set(questions.values_list("points", "step")):
        step = {"whole": 1, "half": 0.5}.get(name, float(points)) / float(points)
        alike = questions.filter(points=points, step=name)
        apps.get_model("grading", "Suggestion").objects.filter(answer__question__in=alike).update(
            mark=on_step("credit", step), unaided_mark=on_step("unaided_credit", step)
        )
        apps.get_model("grading", "Reassessment").objects.filter(answer__question__in=alike).update(
            credit=on_step("credit", step)
        )
        apps.get_model("grading", "Trial").objects.filter(question__in=alike).update(
            mark=on_step("credit", step)
        )


class Migration(migrations.Migration):
    dependencies = [
        ("grading", "0006_undo_history"),
    ]

    operations = [
        migrations.AddField(
            model_name="suggestion",
            name="mark",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="suggestion",
            name="priority",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="suggestion",
            name="risk",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="suggestion",
            name="unaided_mark",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="suggestion",
            name="unaided_priority",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="suggestion",
            name="unaided_risk",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="trial",
            name="mark",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="trial",
            name="risk",
            field=models.FloatField(null=True),
        ),
        migrations.RunPython(keep_shown_marks, migrations.RunPython.noop),
    ]
