from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("grading", "0002_unreadable_texts")]

    operations = [
        migrations.RenameModel("Reading", "StoredFeatures"),
        migrations.AlterField(
            "scoringrequest",
            "priority",
            models.PositiveSmallIntegerField(
                choices=[(0, "Interactive"), (1, "New Answers"), (2, "Batch"), (3, "Idle")]
            ),
        ),
    ]
