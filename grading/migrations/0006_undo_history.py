from typing import Any

from django.db import migrations, models


def note_deductions(apps: Any, schema_editor: Any) -> None:
    """Undo can reach back only as far as the marks that stand now, so today's deductions are the right ones."""
    database = schema_editor.connection.alias
    history = apps.get_model("grading", "MarkChange").objects.using(database)
    comments = apps.get_model("grading", "SavedComment").objects.using(database)
    deductions = dict(comments.values_list("pk", "deduction"))
    changes = list(history.exclude(own_points=None).only("saved_comment_ids"))
    for change in changes:
        change.deductions = [str(deductions[pk]) for pk in change.saved_comment_ids]
    history.bulk_update(changes, ["deductions"], batch_size=300)


class Migration(migrations.Migration):
    dependencies = [
        ("grading", "0005_declined_changes"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="visit",
            name="marked_at",
        ),
        migrations.AddField(
            model_name="markchange",
            name="deductions",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="markchange",
            name="is_from_review",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="markchange",
            name="is_scaled",
            field=models.BooleanField(default=False),
        ),
        migrations.RunPython(note_deductions, migrations.RunPython.noop),
    ]
