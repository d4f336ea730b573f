from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("grading", "0009_audit_accepted_marks"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="suggestion",
            name="review_rank",
        ),
    ]
