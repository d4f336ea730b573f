from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("grading", "0014_saved_comments_to_ticks")]

    operations = [
        migrations.RemoveField(
            model_name="mark",
            name="own_points",
        ),
        migrations.RemoveField(
            model_name="mark",
            name="saved_comment_ids",
        ),
        migrations.RemoveField(
            model_name="markchange",
            name="deductions",
        ),
        migrations.RemoveField(
            model_name="markchange",
            name="own_points",
        ),
        migrations.RemoveField(
            model_name="markchange",
            name="saved_comment_ids",
        ),
    ]
