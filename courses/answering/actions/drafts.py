"""What a student's page sends: saved as drafts, perhaps handed in, or kept aside if it comes too late."""

from dataclasses import dataclass, field
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _

from courses.answering.actions.hand_ins import collect_drafts, hand_in_drafts, lock_status
from courses.answering.forms import SentAnswers, count_words, edition_of
from courses.answering.status import SubmissionStatus
from courses.answering.work import work_on
from courses.models import Assignment, Draft, Enrolment, Kind, LateText, Submission
from courses.models.assignments import MAX_TEXT
from courses.models.submissions import questions_served

MAX_LATE_TEXTS = 20  # for one student and question


@dataclass
class SaveResult:
    """Each dictionary is by question."""

    status: SubmissionStatus
    is_late: bool = False
    is_handed_in: bool = False
    is_outdated: bool = False  # the page shows other questions than the assignment has now
    is_blank: bool = False  # the hand-in waits for the student to confirm it
    saved: dict[int, Draft] = field(default_factory=dict)
    conflicts: dict[int, Draft] = field(default_factory=dict)  # newer than what the page was editing
    errors: dict[int, str] = field(default_factory=dict)


@transaction.atomic
def receive(
    assignment: Assignment, student: Enrolment, sent: SentAnswers, at: datetime, hand_in: bool
) -> SaveResult:
    """`at` is when the request arrived. The first request starts the student's clock."""
    submission, status = lock_status(assignment, student.pk, at)
    outcome = SaveResult(status, is_late=not status.may_write)
    drafts = _drafts_to_change(submission, sent, outcome)
    if outcome.is_late:
        _keep_late(submission, sent, drafts, outcome)
        return outcome
    if not submission.started_at:
        submission.started_at = at
        submission.save(update_fields=["started_at"])
    _save(sent, drafts, outcome)
    if hand_in:
        outcome.errors |= _over_word_limits(submission)
        hand_in = not outcome.conflicts and not outcome.errors
    outcome.is_outdated = hand_in and _is_outdated(sent, status)
    hand_in = hand_in and not outcome.is_outdated
    outcome.is_blank = hand_in and not sent.confirms_blank and _is_blank(submission, sent)
    if hand_in and not outcome.is_blank:
        hand_in_drafts(submission, at)
        outcome.is_handed_in = True
    elif outcome.saved and submission.collected_at and at <= submission.collected_at:
        collect_drafts(submission)  # this request arrived in time, and the sweep overtook it in a queue
    return outcome


def _drafts_to_change(submission: Submission, sent: SentAnswers, outcome: SaveResult) -> list[Draft]:
    """Leaves out deleted questions, and what the page's later requests have overtaken."""
    drafts = list(Draft.objects.filter(submission=submission, question__in=sent.entries))
    if unseen := sent.entries.keys() - {draft.question_id for draft in drafts}:
        questions = outcome.status.assignment.questions.filter(pk__in=unseen).values_list("pk", flat=True)
        drafts += [
            Draft(submission=submission, question_id=pk, saved_at=outcome.status.at) for pk in questions
        ]
    return [draft for draft in drafts if not (draft.page == sent.page and draft.sequence > sent.sequence)]


def _save(sent: SentAnswers, drafts: list[Draft], outcome: SaveResult) -> None:
    for draft in drafts:
        entry = sent.entries[draft.question_id]
        if len(entry.text) > MAX_TEXT:
            message = _("This is not saved: an answer may have at most %(limit)s characters, not %(count)s.")
            outcome.errors[draft.question_id] = message % {"limit": MAX_TEXT, "count": len(entry.text)}
            continue
        if entry.text != draft.text:
            # A page that wrote last has seen the latest text, even if the reply never reached it.
            if entry.base < draft.version and draft.page != sent.page:
                outcome.conflicts[draft.question_id] = draft
                continue
            draft.text, draft.version, draft.saved_at = entry.text, draft.version + 1, outcome.status.at
        draft.pk, draft.page, draft.sequence = None, sent.page, sent.sequence
        outcome.saved[draft.question_id] = draft
    Draft.objects.bulk_create(
        outcome.saved.values(),
        update_conflicts=True,
        unique_fields=["submission", "question"],
        update_fields=["text", "version", "saved_at", "page", "sequence"],
    )


def _is_outdated(sent: SentAnswers, status: SubmissionStatus) -> bool:
    """In the minute of grace there is no time to look again."""
    if not sent.edition or (status.writes_until and status.at > status.writes_until):
        return False
    return sent.edition != edition_of(questions_served(status.assignment, status.submission))


def _is_blank(submission: Submission, sent: SentAnswers) -> bool:
    if any(entry.text for entry in sent.entries.values()):
        return False
    return not any(work.text for work in work_on(submission.assignment, submission))


def _over_word_limits(submission: Submission) -> dict[int, str]:
    limited = submission.drafts.filter(question__kind=Kind.WRITTEN, question__word_limit__isnull=False)
    message = _("Shorten this answer to hand in. Words: %(count)s of %(limit)s.")
    return {
        question_id: message % {"count": count, "limit": limit}
        for question_id, text, limit in limited.values_list("question", "text", "question__word_limit")
        if limit and (count := count_words(text)) > limit
    }


def _keep_late(submission: Submission, sent: SentAnswers, drafts: list[Draft], outcome: SaveResult) -> None:
    answers = set(submission.answers.values_list("question", "text"))
    for draft in drafts:
        pk, text = draft.question_id, sent.entries[draft.question_id].text
        if text in ("", draft.text) or (pk, text) in answers:
            continue
        kept = list(submission.late_texts.filter(question=pk).values_list("text", flat=True))
        # It is too late to shorten an over-long text, so it is kept in parts.
        for start in range(0, len(text), MAX_TEXT):
            part = text[start : start + MAX_TEXT]
            if part not in kept and len(kept) < MAX_LATE_TEXTS:
                LateText.objects.create(
                    submission=submission, question_id=pk, text=part, arrived_at=outcome.status.at
                )
                kept.append(part)
