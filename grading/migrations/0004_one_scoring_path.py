from typing import Any

from django.db import migrations, models

BATCH = 2


def request_waiting_work(apps: Any, schema_editor: Any) -> None:
    """Trials and outdated marks used to be scored without a request."""
    database = schema_editor.connection.alias
    trials = apps.get_model("grading", "Trial").objects.using(database).filter(method="")
    outdated = (
        apps.get_model("grading", "Mark")
        .objects.using(database)
        .filter(kind__in=["accepted", "bulk"], revision__lt=models.F("answer__question__revision"))
    )
    question_ids = {
        *trials.values_list("question", flat=True),
        *outdated.values_list("answer__question", flat=True),
    }
    request = apps.get_model("grading", "ScoringRequest")
    request.objects.using(database).bulk_create(
        request(question_id=pk, priority=BATCH) for pk in sorted(question_ids)
    )


class Migration(migrations.Migration):
    dependencies = [("grading", "0003_stored_features")]

    operations = [
        migrations.AlterField(
            "storedfeatures",
            "question",
            models.ForeignKey(
                "courses.question", models.CASCADE, related_name="stored_features", db_index=False
            ),
        ),
        migrations.RunPython(request_waiting_work, migrations.RunPython.noop),
    ]
