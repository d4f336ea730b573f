"""The accounts of a new site. Their passwords are random, and shown once."""

from django.db import transaction
from django.utils.crypto import get_random_string

from courses.models import User
from courses.people.actions.slips import LEGIBLE
from grading.sample import create_sample


@transaction.atomic
def create_accounts(with_sample: bool) -> dict[str, str]:
    """The password of each account made, by username. A site that has accounts gets none."""
    if User.objects.exists():
        return {}
    users = [User.objects.create(username="admin", name="Admin", is_superuser=True)]
    if with_sample:
        users += create_sample()
    passwords = {user.username: get_random_string(16, LEGIBLE) for user in users}
    for user in users:
        user.set_password(passwords[user.username])
        user.save()
    return passwords
