"""A course's life, from its creation to its purge."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.accounts import mail
from courses.accounts.addresses import owner_of
from courses.models import Course, Enrolment, Role, User
from courses.people.actions.enrolments import check_role_can_change, lock_people
from courses.people.actions.invitations import mail_invitations
from grading.administration.locks import lock_for_erasing


@transaction.atomic
def create_course(course: Course, name: str, email: str, account: User | None) -> None:
    course.save()
    appoint(course, name, email, account)


@transaction.atomic
def appoint(course: Course, name: str, email: str, account: User | None) -> None:
    """Make an instructor of an account, or of someone who has none yet and is invited."""
    lock_people(course.pk)
    account = account or owner_of(email)
    if account and account.only_course_id:
        raise ValidationError(_("This account was made for one course and cannot join another."))
    enrolment = course.enrolments.filter(user=account).first() if account else None
    if enrolment and not enrolment.is_instructor:
        check_role_can_change(enrolment)
    if not enrolment:
        name, email = (name or str(account), account.email) if account else (name or email[:200], email)
        # An instructor typed that address, so it does not say whose account holds the place.
        if email and (other := course.enrolments.filter(email=email).first()):
            raise ValidationError(
                _("%(name)s has this address in the course already.") % {"name": other.label}
            )
        if course.archived_at and not account:
            raise ValidationError(_("Restore the course before you invite someone to it."))
        enrolment = Enrolment(course=course, user=account, name=name, email=email)
    enrolment.role, enrolment.dropped_at = Role.INSTRUCTOR, None
    enrolment.save()
    if mail.is_set_up():
        mail_invitations(course, Enrolment.objects.filter(pk=enrolment.pk))


def set_archived(course: Course, archived: bool) -> None:
    Course.objects.filter(pk=course.pk).update(archived_at=timezone.now() if archived else None)


def accounts_deleted_with(course: Course) -> QuerySet[User]:
    """Slips and the accounts that an LMS made, unless one has another course, an address or admin rights."""
    people = course.enrolments.all()
    is_in_it = Q(pk__in=people.values("user")) | Q(pk__in=people.values("detached_accounts"))
    # With no password and no address, only a launch could sign in to it.
    made_for_it = Q(only_course=course) | (is_in_it & Q(password__startswith=UNUSABLE_PASSWORD_PREFIX))
    if course.is_sample:
        made_for_it |= Q(is_sample=True)
    elsewhere = Enrolment.objects.filter(user=OuterRef("pk")).exclude(course=course)
    return User.objects.filter(made_for_it, ~Exists(elsewhere), email="", is_superuser=False)


@transaction.atomic
def purge(course: Course) -> None:
    """Delete an archived course or the sample, with its work and the accounts that exist only in it."""
    lock_for_erasing([course.pk], course.enrolments.all())
    doomed = Course.objects.filter(Q(is_sample=True) | Q(archived_at__isnull=False), pk=course.pk)
    if not doomed.exists():
        raise ValidationError(_("Archive the course before you delete it."))
    accounts_deleted_with(course).delete()
    User.objects.filter(only_course=course).update(only_course=None)
    doomed.delete()
