"""An invitation opens one enrolment, never an account: its holder brings their own, or makes a new one."""

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.accounts import mail
from courses.accounts.actions import create_account
from courses.accounts.addresses import owner_of, without_detached_address
from courses.models import Course, Enrolment, Invitation, QueuedEmail, User
from courses.people.actions.enrolments import lock_people
from courses.queue import wake


def uninvited(people: QuerySet[Enrolment]) -> QuerySet[Enrolment]:
    """Those who have no way in: no account, and no invitation that still works."""
    return people.filter(user=None).exclude(invitation__expires_at__gt=timezone.now())


def reachable_by_mail(people: QuerySet[Enrolment]) -> QuerySet[Enrolment]:
    return without_detached_address(people.exclude(email=""))


@transaction.atomic
def make_links(course: Course, people: QuerySet[Enrolment]) -> list[tuple[Enrolment, str]]:
    """Invitations to hand out, each with its path. They replace earlier ones."""
    invitations = [Invitation(enrolment=each) for each in _cleared(course, people)]
    links = [(invitation.enrolment, invitation.renew()) for invitation in invitations]
    Invitation.objects.bulk_create(invitations)
    return links


@transaction.atomic
def mail_invitations(course: Course, people: QuerySet[Enrolment]) -> int:
    """Invite by email those who have an address. No one but its reader ever sees such a link."""
    invitees = _cleared(course, reachable_by_mail(people))
    invitations = [Invitation(enrolment=each, address=each.email) for each in invitees]
    for invitation in invitations:
        invitation.renew()
    Invitation.objects.bulk_create(invitations)
    QueuedEmail.objects.bulk_create(QueuedEmail(invitation=each) for each in invitations)
    wake(mail.send_queued_emails)
    return len(invitations)


def _cleared(course: Course, people: QuerySet[Enrolment]) -> list[Enrolment]:
    lock_people(course.pk)
    invitees = list(people.filter(course=course, user=None, dropped_at=None))
    Invitation.objects.filter(enrolment__in=invitees).delete()
    return invitees


@transaction.atomic
def join(invitation: Invitation, user: User) -> None:
    """Take up the enrolment with an account that is signed in. That proves nothing about its address."""
    enrolment = _use(invitation)
    if user.only_course_id:
        raise ValidationError(_("This account was made for one course and cannot join another."))
    if user.enrolments.filter(course=enrolment.course_id).exists():
        raise ValidationError(_("This account already has a place in the course."))
    enrolment.detached_accounts.remove(user)
    Enrolment.objects.filter(pk=enrolment.pk).update(user=user)


@transaction.atomic
def join_with_new_account(invitation: Invitation, password: str, username: str = "") -> User:
    enrolment = _use(invitation)
    taken = ValidationError(_("That account exists already. Sign in to use it."))
    if invitation.address and owner_of(invitation.address):
        raise taken
    try:
        user = create_account(enrolment.name, password, username=username, address=invitation.address)
    except IntegrityError:
        raise taken from None
    Enrolment.objects.filter(pk=enrolment.pk).update(user=user)
    return user


def _use(invitation: Invitation) -> Enrolment:
    lock_people(invitation.enrolment.course_id)
    deleted, _kinds = Invitation.objects.usable().filter(digest=invitation.digest).delete()
    if not deleted:
        raise ValidationError(_("This invitation no longer works."))
    return invitation.enrolment
