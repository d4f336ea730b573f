"""Making accounts. There is no sign-up: each one starts from an enrolment."""

import re
import secrets
from collections.abc import Iterable

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models.functions import Lower

from courses.accounts.addresses import owner_of, set_address
from courses.formats.people import first_name_first
from courses.models import Enrolment, User
from courses.models.people import sort_key


def new_usernames(names: Iterable[str]) -> list[str]:
    """A free username for each name, easy to type on any keyboard: "zoe" and digits for "Zoé Martin"."""
    stems = [(re.findall("[a-z]+", sort_key(first_name_first(name))) or ["user"])[0][:20] for name in names]
    usernames = [""] * len(stems)
    digits = 3
    while missing := [place for place, username in enumerate(usernames) if not username]:
        # Random digits, so that a classmate cannot lock an account by guessing at a name.
        tries = {f"{stems[place]}{secrets.randbelow(10**digits):0{digits}}": place for place in missing}
        accounts = User.objects.annotate(lower=Lower("username")).filter(lower__in=tries)
        for username in tries.keys() - {*accounts.values_list("lower", flat=True), *usernames}:
            usernames[tries[username]] = username
        digits += 1
    return usernames


@transaction.atomic
def create_account(name: str, password: str | None, *, username: str = "", address: str = "") -> User:
    """`address` must have been proved by whoever asks for the account."""
    username = username or new_usernames([name])[0]
    user = User.objects.create(username=username, name=name, password=make_password(password))
    set_address(user, address)
    return user


def account_for(proved_address: str) -> User | None:
    """The account with this address, made now if a course waits for it."""
    if owner := owner_of(proved_address):
        return owner
    waiting = Enrolment.objects.active().filter(email=proved_address.lower(), user=None).first()
    return create_account(waiting.name, None, address=proved_address) if waiting else None
