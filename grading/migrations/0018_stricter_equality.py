from hashlib import blake2b

from django.apps.registry import Apps
from django.db import migrations

from grading.scoring.equality import equality_key


def renew_keys(apps: Apps, schema_editor: object) -> None:
    """The old keys joined answers such as "aa" and "Aa", so that one's mark could reach the other."""
    suggestions = apps.get_model("grading", "Suggestion")
    rows = suggestions.objects.values_list("pk", "key", "answer__text", "answer__question__case_sensitive")
    changed = []
    for pk, old, text, case_sensitive in rows.iterator():
        key = blake2b(equality_key(text, case_sensitive).encode(), digest_size=16).hexdigest()
        if key != old:
            changed.append(suggestions(pk=pk, key=key))
    suggestions.objects.bulk_update(changed, ["key"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("grading", "0017_reasons_and_appeals"),
    ]

    operations = [
        migrations.RunPython(renew_keys, migrations.RunPython.noop),
    ]
