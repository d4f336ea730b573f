from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("courses", "0005_sealed_record")]

    operations = [
        migrations.RenameModel("Letter", "QueuedEmail"),
        migrations.AlterField(
            "queuedemail",
            "invitation",
            models.OneToOneField(
                "courses.invitation", models.CASCADE, null=True, related_name="queued_email"
            ),
        ),
    ]
