"""Unread marks that lose points with no reason: from a file, or since a question or its rubric changed."""

from decimal import Decimal

from django.db.models import Exists, F, FloatField, OuterRef, Q, QuerySet
from django.db.models.functions import Cast

from courses.models import Answer, Assignment
from grading.finishing.audit import accepted_answers
from grading.marks.breakdown import lacks_reason
from grading.marks.content import MarkContent
from grading.models import AcceptedRisk, QuestionRubric, ticks_by_set


def unexplained_ids(assignment: Assignment) -> list[int]:
    """The ids of their answers."""
    # Few points differ, and reading each as a decimal would take longer than the query.
    columns = ("pk", "question", Cast("mark__points", FloatField()), "mark__tick_set")
    rows = list(_without_words(assignment).values_list(*columns))
    if not rows:
        return []
    rubrics = QuestionRubric.of_each(assignment.questions.all())
    ticks = ticks_by_set({row[3] for row in rows})
    lacking = set()
    for question_id, points, tick_set in {row[1:] for row in rows}:
        if lacks_reason(rubrics[question_id], MarkContent(Decimal(f"{points:.2f}"), ticks=ticks[tick_set])):
            lacking.add((question_id, points, tick_set))
    return [row[0] for row in rows if row[1:] in lacking]


def _without_words(assignment: Assignment) -> QuerySet[Answer]:
    sees_reference = AcceptedRisk.objects.filter(answer=OuterRef("pk"), acceptance__shows_reference=True)
    return accepted_answers(assignment).filter(
        Q(mark__comment="") | Q(mark__own_comment="", mark__tick_set__isnull=False),
        ~Exists(sees_reference),
        mark__points__lt=F("mark__out_of"),
    )
