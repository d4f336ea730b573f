"""What Changed suggestions offers for the accepted marks that a corrected question has left behind."""

from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

from django.db.models import F

from courses.models import Question
from grading.corrections.listed_ticks import ListedTick, listed_ticks
from grading.marks.alike import Precedent
from grading.marks.blindness import VisibleSuggestions
from grading.marks.content import MarkContent
from grading.marks.displayed_suggestion import suggested_points
from grading.models import DeclinedChange, Mark, QuestionRubric, Ticks, load_ticks
from grading.models.suggestions import read_ticks
from grading.pipeline.outdated import awaits_reassessment, outdated_marks


class ChangedSuggestion(NamedTuple):
    mark: Mark
    credit: float
    points: Decimal
    is_flagged: bool
    is_ticked: bool
    ticks: list[ListedTick]


def reassessed(old: MarkContent, rubric: QuestionRubric, points: Decimal, stored_ticks: str) -> MarkContent:
    """The mark with a new suggestion in place of the old. It keeps its comments and deductions."""
    suggested = [tick for tick in read_ticks(stored_ticks) if tick.item in rubric.items]
    # These are counted in `points` already, so they must not come off a second time.
    counted = Ticks.among(
        [tick.item for tick in suggested], [tick.item for tick in suggested if tick.is_ticked]
    )
    if not rubric.adds_points:
        counted = Ticks(counted.ticked & old.ticks.ticked)
        return MarkContent(points, old.own_comment, counted).with_ticks(rubric, old.ticks)
    kept = frozenset(item.pk for item in rubric.ticked(old.ticks) if item.points <= 0)
    return MarkContent(points, old.own_comment, counted).with_ticks(rubric, Ticks(kept).over(counted))


def changes_of(question: Question, visible: VisibleSuggestions) -> list[ChangedSuggestion]:
    """The outdated marks for which the scorer now suggests other points. None until all are scored."""
    if awaits_reassessment(question):
        return []
    marks = outdated_marks(question).select_related("answer").in_bulk()
    answers = visible.join(question.answers.filter(pk__in=marks), "reassessment")
    rows = answers.filter(visible__revision=question.revision, visible__credit__isnull=False).values_list(
        "pk", "suggestion__key", "visible__credit", "visible__is_flagged", "visible__ticks"
    )
    declined = dict(DeclinedChange.objects.filter(answer__question=question).values_list("pk", "points"))
    standing = _standing_marks(question)
    rubric = QuestionRubric.of(question)
    load_ticks(marks.values())
    changes = []
    for pk, key, credit, is_flagged, ticks in rows.order_by("text", "pk"):
        points = suggested_points(question, credit)
        mark = marks[pk]
        new = reassessed(MarkContent.of(mark), rubric, points, ticks)
        # Where the marks that still stand conflict, the scorer's new credit is only their median.
        is_conflict = Precedent.of(question, mark.answer.text, standing.get(key, [])).is_conflict
        if new.points != mark.points and not is_conflict:
            is_ticked = not is_flagged and declined.get(pk) != points
            listed = listed_ticks(rubric, ticks, mark.answer.text) if rubric.adds_points else []
            changes.append(ChangedSuggestion(mark, credit, new.points, is_flagged, is_ticked, listed))
    return changes


def _standing_marks(question: Question) -> dict[str, list[Mark]]:
    """By their answers' stored keys."""
    standing = Mark.objects.filter(answer__in=question.answers.markable(), answer__suggestion__isnull=False)
    standing = standing.judged().select_related("answer")
    by_key: dict[str, list[Mark]] = defaultdict(list)
    for mark in standing.exclude(pk__in=outdated_marks(question)).annotate(key=F("answer__suggestion__key")):
        by_key[mark.key].append(mark)
    return by_key
