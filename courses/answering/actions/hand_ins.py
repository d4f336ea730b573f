"""Turning drafts into answers. Whatever changes a submission holds its lock."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from courses.answering.status import SubmissionStatus
from courses.assignments.deadlines import deadline_of, earliest, has_passed
from courses.models import Answer, Assignment, Draft, Enrolment, Extension, LateText, Question, Submission
from courses.models.submissions import CLOCK_START
from courses.signals import answers_changed


def lock_status(
    assignment: Assignment, enrolment_id: int, at: datetime
) -> tuple[Submission, SubmissionStatus]:
    own: dict[str, Any] = {"assignment": assignment, "enrolment_id": enrolment_id}
    submission, _ = Submission.objects.select_for_update().get_or_create(**own)
    return submission, SubmissionStatus(assignment, submission, Extension.objects.filter(**own).first(), at)


def draft_texts(submission: Submission) -> dict[int, str]:
    return dict(submission.drafts.values_list("question", "text"))


def record_answers(submission: Submission, texts: Mapping[int, str], at: datetime) -> bool:
    """Add a version of each answer that changed, and say if any did. The others keep theirs, and its mark."""
    current = {answer.question_id: answer for answer in submission.answers.filter(is_current=True)}
    new, replaced = [], []
    for pk in Question.objects.filter(assignment=submission.assignment_id).values_list("pk", flat=True):
        old = current.get(pk)
        answer = Answer(submission=submission, question_id=pk, text=texts.get(pk, ""), handed_in_at=at)
        if old is None:
            if not submission.served_subset:
                new.append(answer)
        elif texts.get(pk, old.text) != old.text:
            answer.version = old.version + 1
            new.append(answer)
            replaced.append(old.pk)
    Answer.objects.filter(pk__in=replaced).update(is_current=False)
    if Answer.objects.bulk_create(new):
        answers_changed.send(Answer, question_ids=[answer.question_id for answer in new])
    return bool(new)


def hand_in_drafts(submission: Submission, at: datetime, collected_at: datetime | None = None) -> None:
    """Handing in the same text again keeps the earlier time."""
    if record_answers(submission, draft_texts(submission), at) or not submission.handed_in_at:
        submission.handed_in_at = at
    submission.collected_at = collected_at
    submission.save(update_fields=["handed_in_at", "collected_at"])


def collect_drafts(submission: Submission) -> None:
    """Hand in for the student, dated by their last save."""
    last_save = submission.drafts.aggregate(at=Max("saved_at"))["at"]
    hand_in_drafts(submission, last_save, collected_at=timezone.now())


def _uncollected() -> QuerySet[Submission]:
    """With text saved and none handed in, or given more time after a cut-off and saved again since."""
    drafts = Draft.objects.filter(submission=OuterRef("pk"))
    first = Q(handed_in_at=None) & Exists(drafts.exclude(text=""))
    again = Q(collected_at__isnull=False) & Exists(drafts.filter(saved_at__gt=OuterRef("collected_at")))
    return Submission.objects.filter(first | again)


def overdue(now: datetime) -> list[tuple[Assignment, int]]:
    """The assignment and enrolment of each student past their cut-off with saved text to hand in for them."""
    may_have_ended = Q(due_at__lt=now) | Q(closed_at__isnull=False) | Q(time_limit__isnull=False)
    waiting = _uncollected().filter(assignment__in=Assignment.objects.filter(may_have_ended))
    rows = list(waiting.values_list("assignment", "enrolment", CLOCK_START))
    assignments = Assignment.objects.select_related("course").in_bulk({row[0] for row in rows})
    extensions = {
        (extension.assignment_id, extension.enrolment_id): extension
        for extension in Extension.objects.filter(assignment__in=assignments)
    }
    return [
        (assignments[pk], enrolment_id)
        for pk, enrolment_id, clock_start in rows
        if has_passed(
            deadline_of(assignments[pk], extensions.get((pk, enrolment_id)), clock_start).cut_off, now
        )
    ]


@transaction.atomic
def collect(assignment: Assignment, enrolment_id: int) -> None:
    """A hand-in or an extension may have come since the student was found overdue."""
    submission, status = lock_status(assignment, enrolment_id, timezone.now())
    if has_passed(status.deadline.cut_off, status.at) and _uncollected().contains(submission):
        collect_drafts(submission)


@transaction.atomic
def accept_text(assignment: Assignment, enrolment: Enrolment, kept: Draft | LateText) -> None:
    """Make text that was never handed in the student's answer. An earlier hand-in keeps its time."""
    submission, status = lock_status(assignment, enrolment.pk, timezone.now())
    saved = {} if submission.handed_in_at else draft_texts(submission)
    record_answers(submission, saved | {kept.question_id: kept.text}, status.at)
    submission.late_texts.filter(question=kept.question_id, text=kept.text).delete()
    _replace_draft(submission, kept.question_id, kept.text)
    if not submission.handed_in_at:
        submission.handed_in_at = earliest(status.deadline.cut_off, status.at)
        # The student did not choose to stop, so more time lets them go on.
        submission.collected_at = status.at
        submission.save(update_fields=["handed_in_at", "collected_at"])


def _replace_draft(submission: Submission, question_id: int, text: str) -> None:
    """A later hand-in takes every draft, so an older one left in place would undo the accepted text."""
    draft = submission.drafts.filter(question=question_id).exclude(text=text).first()
    if not draft:
        return
    if draft.text and not submission.answers.filter(question=question_id, text=draft.text).exists():
        submission.late_texts.create(question_id=question_id, text=draft.text, arrived_at=draft.saved_at)
    draft.text, draft.version, draft.page = text, draft.version + 1, ""
    draft.save(update_fields=["text", "version", "page"])
