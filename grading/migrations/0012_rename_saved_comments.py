from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("grading", "0011_suggested_ticks")]

    operations = [
        migrations.RemoveConstraint(model_name="savedcomment", name="deduction_in_range"),
        migrations.RenameModel("SavedComment", "RubricItem"),
        migrations.RenameField("rubricitem", "deduction", "points"),
    ]
