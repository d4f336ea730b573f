"""What Changed suggestions offers for the accepted marks that a corrected question has left behind."""

from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

from django.db.models import F

from courses.models import Question
from grading.marks.alike import Precedent
from grading.marks.blindness import VisibleSuggestions
from grading.marks.content import MarkContent
from grading.marks.displayed_suggestion import suggested_points
from grading.models import DeclinedChange, Mark, QuestionRubric, load_ticks
from grading.pipeline.outdated import awaits_reassessment, outdated_marks


class Change(NamedTuple):
    mark: Mark
    credit: float
    points: Decimal
    is_flagged: bool
    is_ticked: bool


def changes_of(question: Question, visible: VisibleSuggestions) -> list[Change]:
    """The outdated marks for which the scorer now suggests other points. None until all are scored."""
    if awaits_reassessment(question):
        return []
    marks = outdated_marks(question).select_related("answer").in_bulk()
    answers = visible.join(question.answers.filter(pk__in=marks), "reassessment")
    rows = answers.filter(visible__revision=question.revision, visible__credit__isnull=False).values_list(
        "pk", "suggestion__key", "visible__credit", "visible__is_flagged"
    )
    declined = dict(DeclinedChange.objects.filter(answer__question=question).values_list("pk", "points"))
    conflicts = _conflicting_keys(question)
    rubric = QuestionRubric.of(question)
    load_ticks(marks.values())
    changes = []
    for pk, key, credit, is_flagged in rows.order_by("text", "pk"):
        points = suggested_points(question, credit)
        if points != MarkContent.of(marks[pk]).before_deductions(rubric) and key not in conflicts:
            is_ticked = not is_flagged and declined.get(pk) != points
            changes.append(Change(marks[pk], credit, points, is_flagged, is_ticked))
    return changes


def _conflicting_keys(question: Question) -> set[str]:
    """Where the marks that still stand conflict, the scorer's new credit is only their median."""
    standing = Mark.objects.filter(answer__in=question.answers.markable(), answer__suggestion__isnull=False)
    by_key = defaultdict(list)
    for mark in standing.exclude(pk__in=outdated_marks(question)).annotate(key=F("answer__suggestion__key")):
        by_key[mark.key].append(mark)
    return {key for key, marks in by_key.items() if Precedent.among(marks).is_conflict}
