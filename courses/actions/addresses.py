"""Verified addresses: the only thing by which an enrolment finds an account unaided."""

from collections.abc import Iterable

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


def attach_accounts(enrolments: QuerySet[Enrolment]) -> None:
    """Give each enrolment with no account the one that has verified its address."""
    owners = verified_addresses().filter(email=OuterRef("email"))
    waiting = enrolments.filter(Exists(owners), user=None).select_for_update(no_key=True)
    found: Iterable[tuple[int, int, int]] = waiting.annotate(owner=owners.values("user")[:1]).values_list(
        "pk", "course", "owner"
    )
    places = {(course, owner): pk for pk, course, owner in found}
    taken = Enrolment.objects.filter(user__in={owner for _, owner in places}).values_list("course", "user")
    for place in taken:
        places.pop(place, None)
    attached = Enrolment.objects.filter(pk__in=places.values())
    attached.update(user=owners.values("user")[:1])
    Invitation.objects.filter(enrolment__in=attached).delete()
