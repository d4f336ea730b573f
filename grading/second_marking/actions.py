"""Asking for second marks, giving one, and deciding a difference."""

from math import ceil
from random import SystemRandom
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.assignments.actions.locks import lock_questions
from courses.models import Answer, Assignment, User
from grading.insert import insert_like
from grading.marks.alike import ids_with_equals
from grading.marks.assessing import assessment_fields, lock_unchanged
from grading.marks.content import MarkContent, MarkOrigin, NewMark
from grading.marks.writer import save_marks
from grading.models import JUDGED_KINDS, Mark, MarkChange, SecondMark
from grading.models.assessments import SecondMarkQuerySet

LATEST_CHANGE = Subquery(
    MarkChange.objects.filter(answer=OuterRef("answer")).order_by("-pk").values("pk")[:1]
)


class Sent(NamedTuple):
    answers: int
    own: int  # left out, since the second marker has marked them before


def second_marks_of(assignment: Assignment) -> SecondMarkQuerySet:
    return SecondMark.objects.filter(answer__question__assignment=assignment)


@transaction.atomic
def send(
    assignment: Assignment, marker: User, first_marker: User | None, percent: int, tolerance: int
) -> Sent:
    """Draw this share of the answers that a person marked, and that have no second marker yet."""
    questions = lock_questions(assignment.questions.written().values_list("pk", flat=True))
    rows = SecondMark.objects.filter(answer__question__in=questions)
    rows.filter(points=None).exclude(pk__in=rows.waiting().values("pk")).delete()
    answers = Answer.objects.needing_marks().filter(
        question__in=questions, mark__kind__in=JUDGED_KINDS, second_mark=None
    )
    if first_marker:
        answers = answers.filter(mark__marker=first_marker)
    marked = MarkChange.objects.filter(answer__question__in=questions, marker=marker)
    # Practice showed them the instructor's mark, which equal answers share.
    practised = Answer.objects.filter(question__in=questions, calibration__marks__marker__user=marker)
    own = {*marked.values_list("answer", flat=True), *ids_with_equals(practised)}
    found = set(answers.values_list("pk", flat=True))
    pool = list(found - own)
    if not pool:
        raise ValidationError(
            _("There is no answer to send. It needs a mark from another person, and no second marker yet.")
        )
    # Stored in the answers' order, in which the database reads them far faster.
    drawn = sorted(SystemRandom().sample(pool, ceil(len(pool) * percent / 100)))
    insert_like(SecondMark(marker=marker, tolerance=tolerance), ["answer_id"], ([pk] for pk in drawn))
    return Sent(len(drawn), len(found & own))


@transaction.atomic
def take_back(assignment: Assignment, marker_id: int) -> None:
    """Second marks that were given stay."""
    questions = lock_questions(assignment.questions.values_list("pk", flat=True))
    SecondMark.objects.filter(answer__question__in=questions, marker=marker_id, points=None).delete()


@transaction.atomic
def give(answer: Answer, marker: User, content: MarkContent) -> None:
    """To this answer, and to those with the very same text that wait for this marker."""
    question = answer.question
    lock_unchanged(question)
    waiting = SecondMark.objects.waiting().filter(
        marker=marker, answer__question=question, answer__text=answer.text
    )
    rows = list(waiting.values_list("pk", "tolerance", "answer__mark__points"))
    if answer.pk not in [pk for pk, *_rest in rows]:
        raise ValidationError(_("This answer no longer waits for your second mark, so nothing was saved."))
    differing = [
        pk for pk, tolerance, first in rows if 100 * abs(first - content.points) > tolerance * question.points
    ]
    given = SecondMark.objects.filter(pk__in=[pk for pk, *_rest in rows])
    given.update(first=LATEST_CHANGE, **assessment_fields(question, content))
    given.filter(pk__in=differing).update(differs=True)


def version_of(answer: Answer) -> str:
    """Changes whenever the answer's mark does."""
    return str(answer.mark_changes.values_list("pk", flat=True).last())


def decided_with(second: SecondMark) -> QuerySet[SecondMark]:
    """The other undecided answers with the very same text, mark and second mark."""
    mark = Mark.objects.filter(pk=second.pk).first()
    if not mark:
        return SecondMark.objects.none()
    same = SecondMark.objects.undecided().filter(
        answer__question=second.answer.question_id,
        answer__text=second.answer.text,
        answer__mark__points=mark.points,
        answer__mark__comment=mark.comment,
        answer__mark__tick_set=mark.tick_set_id,
        points=second.points,
        out_of=second.out_of,
    )
    return same.exclude(pk=second.pk)


@transaction.atomic
def decide(second: SecondMark, instructor: User, content: MarkContent | None, seen: str) -> None:
    """With no content, the mark stays as it is."""
    answer = second.answer
    lock_unchanged(answer.question)
    if seen != version_of(answer) or not (content or Mark.objects.filter(pk=answer.pk).exists()):
        raise ValidationError(_("A mark changed while this page was open. Look, then save again."))
    ids = [second.pk, *decided_with(second).values_list("pk", flat=True)]
    if content:
        answers = Answer.objects.filter(pk__in=ids).only("question")
        save_marks([NewMark(one, content, MarkOrigin(is_copy=one != answer)) for one in answers], instructor)
    SecondMark.objects.filter(pk__in=ids).update(
        final=LATEST_CHANGE, decided_by=instructor, decided_at=timezone.now()
    )
