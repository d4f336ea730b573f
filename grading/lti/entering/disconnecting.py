"""Taking an account or a place back from the person of the LMS who has it."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.dispatch import receiver

from courses.accounts.sessions import delete_sessions_of
from courses.models import Enrolment, User
from courses.signals import detaching, slips_issued
from grading.models import LmsIdentity, LmsMember


@transaction.atomic
def disconnect(user: User) -> None:
    _unmatch(user.enrolments.all())
    user.lms_identities.all().delete()
    delete_sessions_of(user)


@receiver(detaching)
def unmatch_detached(enrolment: Enrolment, **signal: object) -> None:
    _unmatch(Enrolment.objects.filter(pk=enrolment.pk))


@receiver(slips_issued)
def disconnect_old_slips(users: list[User], **signal: object) -> None:
    """The old slip was the only proof. The match stays, so that a class's new slips stop no grades."""
    LmsIdentity.objects.filter(user__in=users).delete()


def _unmatch(places: QuerySet[Enrolment]) -> None:
    """Whoever opens a place's account from the LMS would otherwise keep its grades, or get a new account."""
    opens_it = LmsIdentity.objects.filter(
        platform=OuterRef("lms_course__platform"),
        subject=OuterRef("subject"),
        user=OuterRef("enrolment__user"),
    )
    LmsMember.objects.filter(Exists(opens_it), enrolment__in=places).delete()
