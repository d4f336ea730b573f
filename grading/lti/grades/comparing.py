"""Working out what the LMS should hold, and so which grades must be sent."""

from datetime import timedelta
from decimal import Decimal
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation

from courses.models import Assignment, Enrolment
from grading.lti.grades.inputs import inputs_digest, is_sent_to_lms
from grading.lti.syncing import renew_lease
from grading.models import GradeSync, LmsActivity, LmsGrade, LmsMember
from grading.results.feedback import feedback_texts
from grading.results.maximum import lms_maximum_of
from grading.results.totals import TotalState, totals

GradeState, WhyNone = LmsGrade.GradeState, LmsGrade.WhyNone

# Even with the same inputs, since an upgrade may word the feedback differently.
COMPARE_AFTER = timedelta(days=1)
_WHY_NONE = {
    TotalState.EXCUSED: WhyNone.EXCUSED,
    TotalState.UNMARKED: WhyNone.UNMARKED,
    TotalState.MARKED: WhyNone.VOID,
}


class DueGrade(NamedTuple):
    points: Decimal | None = None
    out_of: Decimal | None = None
    comment: str = ""
    why_none: str = ""


def compare(sync: GradeSync) -> None:
    """The digest is taken before the totals are read, so a change in between is found the next time."""
    now, digest = timezone.now(), inputs_digest(_as_stored(sync))
    has_changed = digest != sync.inputs_digest
    if not has_changed and sync.compared_at and abs(now - sync.compared_at) < COMPARE_AFTER:
        return
    sync.activity = _as_stored(sync)
    assignment = sync.activity.assignment
    if digest and not is_sent_to_lms(assignment):
        digest = ""
    students = list(assignment.course.enrolments.students().only("pk", "course"))
    due = _due_grades(assignment, students)
    here = (LmsMember.MemberStatus.LISTED, LmsMember.MemberStatus.NEVER)
    members = sync.activity.lms_course.members.filter(listing__in=here)
    subjects = dict(members.values_list("enrolment", "subject"))
    with transaction.atomic():
        renew_lease(sync)
        _store(sync, due, subjects)
        sync.inputs_digest, sync.compared_at = digest, now
        sync.active_at = now if has_changed else sync.active_at
        sync.save(update_fields=["inputs_digest", "compared_at", "active_at", "line_item_url"])


def _as_stored(sync: GradeSync) -> LmsActivity:
    return LmsActivity.objects.select_related("assignment__course", "lms_course__platform").get(pk=sync.pk)


def _due_grades(assignment: Assignment, students: list[Enrolment]) -> dict[int, DueGrade]:
    if not is_sent_to_lms(assignment):
        return {student.pk: DueGrade(why_none=WhyNone.WITHHELD) for student in students}
    language = assignment.course.language
    with translation.override(language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE):
        feedback = feedback_texts(assignment, students)
    maximum, due = lms_maximum_of(assignment), {}
    for (student, _assignment), total in totals([assignment], students).items():
        points = total.scaled_to(maximum) if maximum else None
        if points is None:
            due[student] = DueGrade(why_none=_WHY_NONE.get(total.state, WhyNone.NOT_IN))
        else:
            due[student] = DueGrade(points, maximum, feedback.get(student, ""))
    return due


def _store(sync: GradeSync, due: dict[int, DueGrade], subjects: dict[int, str]) -> None:
    column = sync.activity.line_item_url
    if column and column != sync.line_item_url:
        sync.grades.all().delete()  # what was sent is in another column
        sync.line_item_url = column
    stored = {grade.enrolment_id: grade for grade in sync.grades.select_for_update()}
    # An LMS may forget the grades of someone who leaves, so they are sent afresh after a return.
    gone = [each for pk, each in stored.items() if pk not in due or each.subject != subjects.get(pk, "")]
    LmsGrade.objects.filter(pk__in=[stored.pop(each.enrolment_id).pk for each in gone]).delete()
    changed = []
    for student, wanted in due.items():
        grade = stored.get(student) or LmsGrade(sync=sync, enrolment_id=student)
        if grade.pk and wanted == (grade.points, grade.out_of, grade.comment, grade.why_none):
            continue
        grade.subject = subjects.get(student, "")
        grade.points, grade.out_of, grade.comment, grade.why_none = wanted
        grade.state, grade.refusals, grade.retry_at, grade.failure = _state_of(grade), 0, None, []
        grade.pk = None
        changed.append(grade)
    fields = [*DueGrade._fields, "state", "refusals", "retry_at", "failure"]
    LmsGrade.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["sync", "enrolment"], update_fields=fields
    )


def _state_of(grade: LmsGrade) -> str:
    if not grade.subject:
        return GradeState.NOT_IN_LMS
    if grade.points is None:
        return GradeState.OUTDATED if grade.sent_digest or grade.is_unconfirmed else GradeState.NO_GRADE
    return (
        GradeState.SENT
        if grade.digest == grade.sent_digest and not grade.is_unconfirmed
        else GradeState.WAITING
    )
