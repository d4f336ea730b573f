"""Printed sign-in slips: accounts that exist in one course alone, so that its instructor may reset them."""

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from courses.accounts.actions import new_usernames
from courses.models import Course, Enrolment, Invitation, Role, User
from courses.people.actions.enrolments import lock_people, slip_accounts
from courses.signals import slips_issued

MAX_SLIPS = 500  # at once: each password takes a deliberately slow hash
LEGIBLE = "abcdefghjkmnpqrstuvwxyz23456789"  # none that can be misread for another


class Slip(NamedTuple):
    enrolment: Enrolment
    username: str
    password: str


def issue_slips(course: Course, people: QuerySet[Enrolment]) -> list[Slip]:
    """An account for each student with none, and a new password for each who has a slip already."""
    may_have_one = Q(user=None) | Q(user__in=slip_accounts(course))
    people = people.filter(may_have_one, course=course, role=Role.STUDENT, dropped_at=None)
    count = min(people.count(), MAX_SLIPS)  # new slips can be asked for again, until all have one
    if people.exclude(user=None).count() > MAX_SLIPS:
        message = _("At most %(limit)s slips can be reset at once. Choose one section at a time.")
        raise ValidationError(message % {"limit": MAX_SLIPS})
    passwords = [_new_password() for _slip in range(count)]
    # Before the transaction, so that no one's answers wait for the hashing.
    with ThreadPoolExecutor(2) as pool:
        hashes = list(pool.map(make_password, passwords))
    with transaction.atomic():
        lock_people(course.pk)
        rows = people.select_related("user").select_for_update(of=["self"], no_key=True)
        pupils = list(rows.order_by("section", "sort_name")[:count])
        users = _accounts_of(course, pupils)
        for user, password_hash in zip(users, hashes, strict=False):
            user.password = password_hash
        User.objects.bulk_update(users, ["password"])
        slips_issued.send(User, users=users)
    return [Slip(*slip) for slip in zip(pupils, (user.username for user in users), passwords, strict=False)]


def _new_password() -> str:
    return "-".join(get_random_string(4, LEGIBLE) for _group in range(3))


def _accounts_of(course: Course, pupils: list[Enrolment]) -> list[User]:
    new = [pupil for pupil in pupils if not pupil.user]
    usernames = new_usernames(pupil.name for pupil in new)
    created = User.objects.bulk_create(
        User(username=username, name=pupil.name, only_course=course)
        for pupil, username in zip(new, usernames, strict=True)
    )
    for pupil, user in zip(new, created, strict=True):
        pupil.user = user
    Enrolment.objects.bulk_update(new, ["user"])
    Invitation.objects.filter(enrolment__in=new).delete()
    return [pupil.user for pupil in pupils if pupil.user]
