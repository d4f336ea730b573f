from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("courses", "0006_queued_email")]

    operations = [
        migrations.AlterField("queuedemail", "send_after", models.DateTimeField(null=True)),
        migrations.RenameField("queuedemail", "send_after", "leased_until"),
    ]
