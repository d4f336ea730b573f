from typing import Any

from django.db import migrations


def free_the_sample_instructor(apps: Any, schema_editor: Any) -> None:
    users = apps.get_model("courses", "User").objects.using(schema_editor.connection.alias)
    users.filter(username="instructor", only_course__is_sample=True).update(only_course=None, is_sample=True)


def record_detached_accounts(apps: Any, schema_editor: Any) -> None:
    """An account that its address would have attached, and that does not hold the place, was detached."""
    database = schema_editor.connection.alias
    enrolments = apps.get_model("courses", "Enrolment").objects.using(database)
    addresses = apps.get_model("account", "EmailAddress").objects.using(database)
    verified = addresses.filter(verified=True, user__only_course=None)
    for enrolment in enrolments.filter(user=None, email__in=verified.values("email")):
        owner = verified.filter(email=enrolment.email).first().user_id
        others = enrolments.filter(course=enrolment.course_id).exclude(pk=enrolment.pk)
        if not others.filter(email=enrolment.email).exists() and not others.filter(user=owner).exists():
            enrolment.detached_accounts.add(owner)


class Migration(migrations.Migration):
    dependencies = [("courses", "0002_detached_and_sample_accounts"), ("account", "0001_initial")]

    operations = [
        migrations.RunPython(free_the_sample_instructor, migrations.RunPython.noop),
        migrations.RunPython(record_detached_accounts, migrations.RunPython.noop),
    ]
