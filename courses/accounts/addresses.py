"""Verified addresses: the only thing by which an enrolment finds an account unaided."""

from collections import Counter

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from courses.models import Enrolment, Invitation, User


def verified_addresses() -> QuerySet[EmailAddress]:
    """An instructor may know the password of an account made for one course, so its address never counts."""
    return EmailAddress.objects.filter(verified=True, user__only_course=None)


def owner_of(address: str) -> User | None:
    return User.objects.filter(
        pk__in=verified_addresses().filter(email=address.lower()).values("user")
    ).first()


@transaction.atomic
def set_address(user: User, address: str) -> None:
    """Record that this account has proved this address, or none, and give it the places that wait for it."""
    user.email = address.lower()
    user.save(update_fields=["email"])
    EmailAddress.objects.filter(user=user).delete()
    if address:
        EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
        attach_accounts(Enrolment.objects.filter(email=user.email))


def without_detached_address(enrolments: QuerySet[Enrolment]) -> QuerySet[Enrolment]:
    """Leave out those whose address leads to an account that was detached from them."""
    detached = Enrolment.detached_accounts.through.objects.filter(
        enrolment=OuterRef("pk"), user__emailaddress__email=OuterRef("email")
    )
    return enrolments.filter(~Exists(detached))


def attach_accounts(enrolments: QuerySet[Enrolment]) -> None:
    """Give each enrolment with no account the one that has verified its address.

    Not where two people in the course share the address, nor where that account has a place in it,
    nor where it was detached from this one.
    """
    owner = verified_addresses().filter(email=OuterRef("email")).values("user")
    waiting = without_detached_address(enrolments).filter(Exists(owner), user=None)
    found = list(waiting.annotate(owner=owner[:1]).values_list("pk", "course", "email", "owner"))
    places = Enrolment.objects.filter(course__in={course for _, course, _, _ in found})
    sharing = Counter(places.values_list("course", "email"))
    members = set(places.values_list("course", "user"))
    ids = [
        pk
        for pk, course, email, user in found
        if sharing[course, email] == 1 and (course, user) not in members
    ]
    Enrolment.objects.filter(Exists(owner), pk__in=ids, user=None).update(user=owner[:1])
    Invitation.objects.filter(enrolment__in=ids).delete()
