"""Which accounts belong to a person of the LMS. An address never says so: only a sign-in does."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from courses.accounts.actions import create_account
from courses.models import Enrolment, Invitation, User
from courses.people.actions.enrolments import locked
from grading.lti.launches.launch import Launch


def accounts_of(launch: Launch) -> QuerySet[User]:
    """Usually one. Someone who had accounts before, such as sign-in slips, keeps each for its courses."""
    identities = launch.platform.identities.filter(subject=launch.subject)
    return User.objects.filter(pk__in=identities.values("user")).order_by("pk")


def connect(launch: Launch, user: User) -> None:
    """The caller has proof that this person can sign in to this account."""
    identity, _is_new = launch.platform.identities.get_or_create(
        user=user, defaults={"subject": launch.subject}
    )
    if identity.subject != launch.subject:
        raise ValidationError(_("This account is connected to another person of the LMS. Ask an admin."))
    launch.proved_user_id = user.pk
    launch.keep()


@transaction.atomic
def give_account(launch: Launch, enrolment: Enrolment) -> User:
    """The place's account. If it has none, it gets this person's, or a new one with no password."""
    enrolment = locked(enrolment)
    if enrolment.user:
        return enrolment.user
    free = accounts_of(launch).filter(only_course=None).exclude(enrolments__course=enrolment.course_id)
    free = free.exclude(pk__in=enrolment.detached_accounts.values("pk"))
    user = free.filter(pk=launch.proved_user_id or 0).first() or free.first()
    if not user:
        user = create_account(enrolment.name, None)
        launch.platform.identities.create(subject=launch.subject, user=user)
    Enrolment.objects.filter(pk=enrolment.pk).update(user=user)
    Invitation.objects.filter(enrolment=enrolment).delete()
    return user
