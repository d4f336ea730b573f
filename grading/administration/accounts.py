"""Changes to an account that only an admin may make."""

from allauth.socialaccount.models import SocialAccount
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from courses.accounts.addresses import owner_of, set_address
from courses.accounts.sessions import delete_sessions_of
from courses.models import User


def check_can_remove_admin(admin: User, account: User) -> None:
    """Admins cannot remove themselves, and take turns at removing others, so one always remains."""
    if admin == account:
        raise ValidationError(_("Only another admin can do that to your own account."))
    admins = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    if admin not in admins.select_for_update(no_key=True):
        raise ValidationError(_("Only an admin can do this."))


@transaction.atomic
def edit_account(admin: User, account: User, name: str, email: str = "", is_superuser: bool = False) -> None:
    """An address that an admin enters counts as verified."""
    if account.only_course_id and (email or is_superuser):
        raise ValidationError(_("This account was made for one course and cannot join another."))
    if account.is_superuser and not is_superuser:
        check_can_remove_admin(admin, account)
    if owner_of(email) not in (None, account):
        raise ValidationError(_("Another account has this address."))
    account.name, account.is_superuser = name, is_superuser
    account.save(update_fields=["name", "sort_name", "is_superuser"])
    if email != account.email:
        SocialAccount.objects.filter(user=account).delete()  # it was linked on the strength of the old one
    set_address(account, email)


@transaction.atomic
def set_active(admin: User, account: User, active: bool) -> None:
    """A deactivated account is signed out at once, and keeps its places and its work."""
    check_can_remove_admin(admin, account)
    if User.objects.filter(pk=account.pk, is_active=not active).update(is_active=active):
        delete_sessions_of(account)  # or they would work again once it is active
