"""Every mark keeps its points and its text. The saved comments that it carried become its ticks."""

from decimal import Decimal
from hashlib import sha256
from typing import Any

from django.db import migrations
from django.db.models import F

ZERO = Decimal(0)


def convert(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("grading", model).objects.using(schema_editor.connection.alias)

    rows("RubricItem").update(points=0 - F("points"))
    items = rows("RubricItem").in_bulk()
    tick_sets: dict[str, int] = {}

    def tick_set_of(ids: list[int]) -> int:
        digest = sha256(repr((ids, [])).encode()).hexdigest()
        if digest not in tick_sets:
            tick_sets[digest] = (
                rows("TickSet").create(question_id=items[ids[0]].question_id, digest=digest).pk
            )
            for pk in ids:
                rows("Tick").create(tick_set_id=tick_sets[digest], item_id=pk, is_ticked=True)
        return tick_sets[digest]

    for model in ("Mark", "MarkChange"):
        marks = [mark for mark in rows(model).exclude(own_points=None) if mark.saved_comment_ids]
        for mark in marks:
            ids = sorted(set(mark.saved_comment_ids))
            mark.tick_set_id = tick_set_of(ids)
            if mark.points == 0:  # the deductions may have been more than the points given
                deducted = min(-sum(items[pk].points for pk in ids), mark.out_of)
                mark.cut_off = min(mark.own_points - deducted, ZERO)
        rows(model).bulk_update(marks, ["tick_set", "cut_off"], batch_size=300)


class Migration(migrations.Migration):
    dependencies = [("grading", "0013_rubrics")]

    operations = [migrations.RunPython(convert)]
