"""Changes to one person's place in a course."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.accounts.addresses import attach_accounts
from courses.models import Answer, Course, Enrolment, Invitation, Role, User
from courses.signals import answers_changed, detaching

DETAILS = ("name", "email", "student_number", "section")


def lock_people(course_id: int) -> None:
    """Changes to one course's people take turns."""
    Course.objects.select_for_update(no_key=True).filter(pk=course_id).first()


def slip_accounts(course: Course) -> QuerySet[User]:
    """The only accounts whose password an instructor may set: students who exist in this course alone."""
    reaching_further = Enrolment.objects.filter(user=OuterRef("pk")).exclude(course=course, role=Role.STUDENT)
    return User.objects.filter(~Exists(reaching_further), only_course=course, is_superuser=False)


def locked(enrolment: Enrolment) -> Enrolment:
    """The enrolment as it stands once no one else is changing its course's people."""
    lock_people(enrolment.course_id)
    return Enrolment.objects.select_for_update(no_key=True).get(pk=enrolment.pk)


def keep_an_instructor(leaving: Enrolment) -> None:
    """Refuse to let the last instructor go. One who can sign in must leave behind another who can."""
    instructors = leaving.course.enrolments.active().filter(role=Role.INSTRUCTOR)
    if (able := instructors.filter(user__is_active=True)).contains(leaving):
        instructors = able
    if list(instructors[:2]) == [leaving]:
        raise ValidationError(
            _("“%(course)s” would be left without an instructor. Another must join it first.")
            % {"course": leaving.course}
        )


@transaction.atomic
def edit_enrolment(enrolment: Enrolment, role: str, **details: str) -> None:
    """The details are the course's own record: they never change the account."""
    enrolment = locked(enrolment)
    if role != enrolment.role:
        check_role_can_change(enrolment)
        enrolment.role = role
    if details["email"] != enrolment.email:
        Invitation.objects.filter(enrolment=enrolment).exclude(address="").delete()
    for name in DETAILS:
        setattr(enrolment, name, details[name])
    enrolment.save()
    attach_accounts(Enrolment.objects.filter(pk=enrolment.pk))


def check_role_can_change(enrolment: Enrolment) -> None:
    keep_an_instructor(enrolment)
    if enrolment.user and enrolment.user.only_course_id:
        raise ValidationError(_("An account that was made for this course alone keeps its role."))
    if enrolment.is_student and enrolment.submissions.exists():
        raise ValidationError(_("Someone who has work in this course stays a student."))


@transaction.atomic
def drop(enrolment: Enrolment) -> None:
    enrolment = locked(enrolment)
    keep_an_instructor(enrolment)
    Invitation.objects.filter(enrolment=enrolment).delete()
    Enrolment.objects.active().filter(pk=enrolment.pk).update(dropped_at=timezone.now())
    _tell_of_answers(enrolment)


@transaction.atomic
def restore(enrolment: Enrolment) -> None:
    Enrolment.objects.filter(pk=enrolment.pk).update(dropped_at=None)
    _tell_of_answers(enrolment)


def _tell_of_answers(enrolment: Enrolment) -> None:
    answers = Answer.objects.filter(submission__enrolment=enrolment)
    answers_changed.send(Answer, question_ids=list(answers.values_list("question", flat=True).distinct()))


@transaction.atomic
def detach(enrolment: Enrolment) -> None:
    """Take the place back from an account. The work stays; an account with nothing else to reach goes."""
    enrolment = locked(enrolment)
    keep_an_instructor(enrolment)
    if enrolment.user:
        detaching.send(Enrolment, enrolment=enrolment)
        enrolment.detached_accounts.add(enrolment.user)
    slip_accounts(enrolment.course).filter(enrolments=enrolment).delete()
    Enrolment.objects.filter(pk=enrolment.pk).update(user=None)
