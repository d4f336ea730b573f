"""A rubric's history, in words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from courses.models import Question
from courses.templatetags.pages import points as in_points
from grading.models import QuestionRubric, RubricChange, RubricItem

MOST_SHOWN = 20


def latest_changes(question: Question) -> list[tuple[RubricChange, list[str]]]:
    changes = question.rubric_changes.select_related("changed_by").reverse()[:MOST_SHOWN]
    return [(change, lines_of_change(change)) for change in changes]


def lines_of_change(change: RubricChange) -> list[str]:
    return list(_lines(change)) or [_("The order was changed.")]


def _lines(change: RubricChange) -> Iterator[str]:
    before, after = map(QuestionRubric.from_snapshot, (change.before, change.after))
    for pk, item in after.items.items():
        old, new = before.items.get(pk), _describe(item)
        if not old:
            yield _("Added: %(item)s") % {"item": new}
            continue
        if _describe(old) != new:
            yield f"{_describe(old)} → {new}"
        if item.is_retired and not old.is_retired:
            yield _("Retired: %(item)s") % {"item": new}
        elif old.is_retired and not item.is_retired:
            yield _("Brought back: %(item)s") % {"item": new}


def _describe(item: RubricItem) -> str:
    details = [in_points(item.points)]
    if group := item.group:
        details.append(group.name if group.cap is None else f"{group.name} ≤ {in_points(group.cap)}")
    return f"{item.text} ({' · '.join(details)})"
