"""How far a class has got with an assignment."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from courses.answering.status import SubmissionStatus
from courses.assignments.deadlines import deadline_of
from courses.models import Answer, Assignment, Draft, Enrolment, LateText

GROUPS = {
    "all": _("All"),
    "not_started": _("Not started"),
    "started": _("Started"),
    "handed_in": _("Handed in"),
    "late": _("Late"),
    "kept": _("Text not handed in"),
    "extended": _("Extension"),
    "excused": _("Excused"),
}


def _late(assignment: Assignment) -> list[int]:
    if not assignment.due_at:
        return []
    extensions = {extension.enrolment_id: extension for extension in assignment.extensions.all()}
    after_due = assignment.submissions.filter(handed_in_at__gt=assignment.due_at)
    return [
        pk
        for pk, handed_in_at in after_due.values_list("enrolment", "handed_in_at")
        if deadline_of(assignment, extensions.get(pk)).days_late(handed_in_at)
    ]


def _pending_drafts(assignment: Assignment) -> QuerySet[Draft]:
    """Changes saved after a hand-in, which have not become the answer since."""
    settled = Answer.objects.filter(
        Q(text=OuterRef("text")) | Q(handed_in_at__gte=OuterRef("saved_at")),
        submission=OuterRef("submission"),
        question=OuterRef("question"),
        is_current=True,
    )
    later = Draft.objects.filter(
        submission__assignment=assignment, saved_at__gt=F("submission__handed_in_at")
    )
    return later.exclude(text="").exclude(Exists(settled))


def groups_of(assignment: Assignment) -> dict[str, QuerySet[Enrolment]]:
    """The students in each of GROUPS."""
    students = assignment.course.enrolments.students()
    theirs = assignment.submissions.values("enrolment")
    late_texts = LateText.objects.filter(submission__assignment=assignment)
    changes = _pending_drafts(assignment)
    kept = Q(pk__in=late_texts.values("submission")) | Q(pk__in=changes.values("submission"))
    return {
        "all": students,
        "not_started": students.exclude(pk__in=theirs.exclude(started_at=None, handed_in_at=None)),
        "started": students.filter(pk__in=theirs.filter(handed_in_at=None).exclude(started_at=None)),
        "handed_in": students.filter(pk__in=theirs.exclude(handed_in_at=None)),
        "late": students.filter(pk__in=_late(assignment)),
        "kept": students.filter(pk__in=theirs.filter(kept)),
        "extended": students.filter(pk__in=assignment.extensions.values("enrolment")),
        "excused": students.filter(pk__in=theirs.filter(excused=True)),
    }


def count_final(assignment: Assignment) -> int:
    """How many students can use no more time."""
    handed_in = assignment.submissions.filter(handed_in_at__isnull=False, enrolment__dropped_at=None)
    now = timezone.now()
    return sum(SubmissionStatus(assignment, submission, None, now).is_final for submission in handed_in)


def statuses_in(
    assignment: Assignment, students: list[Enrolment]
) -> list[tuple[Enrolment, SubmissionStatus]]:
    submissions = {row.enrolment_id: row for row in assignment.submissions.filter(enrolment__in=students)}
    extensions = {row.enrolment_id: row for row in assignment.extensions.filter(enrolment__in=students)}
    now = timezone.now()
    return [
        (student, SubmissionStatus(assignment, submissions.get(student.pk), extensions.get(student.pk), now))
        for student in students
    ]
