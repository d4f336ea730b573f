"""Codes that carry a sign-in into the LMS's frame, which has no cookie and so no session."""

import re
from datetime import timedelta

from django.utils.crypto import get_random_string

from courses.models import User
from grading.lti.tickets import Tickets

CODES = Tickets("account code", timedelta(minutes=10))
LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another


def new_code(user: User) -> str:
    groups = [get_random_string(4, LETTERS) for _group in range(4)]
    CODES.store("".join(groups), {"user": user.pk}, user.pk)
    return "-".join(groups)


def use_code(code: str) -> User | None:
    found = CODES.take(re.sub("[^A-Z0-9]", "", code.upper()))
    return User.objects.filter(pk=found["user"], is_active=True).first() if found else None
