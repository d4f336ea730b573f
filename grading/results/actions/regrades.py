"""A student asks for a regrade; staff decide, and may give the same change to equal answers."""

from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.assignments.actions.locks import lock_questions
from courses.models import Answer, Assignment, User
from grading.marks.alike import equals_of, mark_of, spelling_in
from grading.marks.content import MarkContent, MarkOrigin, NewMark
from grading.marks.writer import save_marks
from grading.models import MarkKind, Regrade, load_ticks
from grading.pipeline.inputs import digest
from grading.results.changes import ask_for_a_look
from grading.results.visible import visible


@transaction.atomic
def ask(answer: Answer, reason: str, item_id: int | None = None) -> None:
    lock_questions([answer.question_id])
    result = next((one for one in visible(answer.submission) if one.answer_id == answer.pk), None)
    if not result or not result.may_ask or result.points is None:
        raise ValidationError(_("A regrade of this answer can no longer be asked for."))
    Regrade.objects.create(answer=answer, item_id=item_id, reason=reason, points_before=result.points)
    ask_for_a_look(Assignment.objects.filter(questions=answer.question_id))


@transaction.atomic
def uphold(regrade: Regrade, user: User, content: MarkContent, reply: str, seen: str) -> None:
    """`seen` is the version of the mark that the page showed."""
    _lock_open(regrade, seen)
    save_marks([NewMark(regrade.answer, content)], user)
    _decide(Regrade.objects.filter(pk=regrade.pk), Regrade.Status.UPHELD, user, reply)


@transaction.atomic
def decline(regrade: Regrade, user: User, content: MarkContent | None, reply: str, seen: str) -> None:
    """The comments may have been edited, and a mark accepted in bulk has now been read."""
    _lock_open(regrade, seen)
    mark = mark_of(regrade.answer)
    if mark and content and (content != MarkContent.of(mark) or mark.kind == MarkKind.BULK):
        # A key's mark stays one, so that a correction of the key still reaches this student.
        origin = MarkOrigin.of(mark) if mark.kind == MarkKind.KEY else MarkOrigin()
        save_marks([NewMark(regrade.answer, content, origin)], user)
    _decide(Regrade.objects.filter(pk=regrade.pk), Regrade.Status.DECLINED, user, reply)


def left_behind(regrade: Regrade) -> dict[str, list[Answer]]:
    """The equal answers that lack an upheld one's points or ticks, under their own points (or "none").

    Another spelling is named too, so that choosing what a page showed reaches nothing else.
    """
    mark = mark_of(regrade.answer)
    found: dict[str, list[Answer]] = {}
    if mark and regrade.status == Regrade.Status.UPHELD:
        question = regrade.answer.question
        equals = equals_of(question, [regrade.answer])
        load_ticks([mark, *filter(None, map(mark_of, equals))])
        for answer in equals:
            own = mark_of(answer)
            if not own or own.points != mark.points or own.ticks.ticked != mark.ticks.ticked:
                had, spelling = str(own.points) if own else "none", spelling_in(question, answer.text)
                if spelling != spelling_in(question, regrade.answer.text):
                    had = f"{had} {digest(spelling)}"
                found.setdefault(had, []).append(answer)
    return found


@transaction.atomic
def extend(regrade: Regrade, user: User, chosen: Collection[str], comment: str, seen: str) -> int:
    """Give an upheld answer's points and ticks to the chosen ones left behind. Says how many.

    What was written to that student stays theirs: the others get `comment`, or else keep their own.
    """
    _lock(regrade, seen)
    answers = [answer for had, group in left_behind(regrade).items() if had in chosen for answer in group]
    if not answers:
        return 0
    mark = regrade.answer.mark
    # The reason for a level of unread marks no longer fits.
    reasons = set(regrade.answer.question.unread_reasons.values_list("text", flat=True))
    marks = []
    for answer in answers:
        old = mark_of(answer)
        own_comment = comment or (old.marker_comment if old and old.marker_comment not in reasons else "")
        marks.append(
            NewMark(answer, MarkContent.of(mark).with_comment(own_comment), MarkOrigin(is_copy=True))
        )
    save_marks(marks, user)
    waiting = Regrade.objects.filter(
        Q(item=None) | Q(item=regrade.item_id),
        answer__in=answers,
        status=Regrade.Status.OPEN,
        points_before__lt=mark.points,
    )
    _decide(waiting, Regrade.Status.UPHELD, user, "")
    return len(answers)


def version_of(answer: Answer) -> str:
    """Changes whenever the answer's mark or its question's points do."""
    mark = mark_of(answer)
    state = f"{mark.decision} {mark.points} {mark.tick_set_id}" if mark else ""
    return f"{answer.question.points} {state}"


def _lock(regrade: Regrade, seen: str) -> None:
    lock_questions([regrade.answer.question_id])
    regrade.refresh_from_db(from_queryset=Regrade.objects.select_related("answer__mark", "answer__question"))
    if version_of(regrade.answer) != seen:
        raise ValidationError(_("Someone changed this mark meanwhile. Please look again."))


def _lock_open(regrade: Regrade, seen: str) -> None:
    _lock(regrade, seen)
    if not regrade.is_open:
        raise ValidationError(_("This request has already been decided."))
    if not regrade.answer.is_current:
        raise ValidationError(_("The student has a newer answer, so this request needs no decision."))


def _decide(regrades: QuerySet[Regrade], status: str, user: User, reply: str) -> None:
    regrades.update(status=status, reply=reply, decided_by=user, decided_at=timezone.now())
