import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from courses.models import User
from courses.models.people import sort_key
from courses.pages.editing import EditForm


class InstructorForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200, required=False)
    email = forms.EmailField(label=_("Email address"), max_length=254, required=False)
    account = forms.CharField(
        label=_("Or the username of an existing account"),
        max_length=150,
        required=False,
    )

    def clean_email(self) -> str:
        return self.cleaned_data["email"].lower()

    def clean_account(self) -> User | None:
        if not (username := self.cleaned_data["account"]):
            return None
        if not (account := User.objects.filter(username__iexact=username).first()):
            raise forms.ValidationError(_("No account has that username."))
        return account

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            self.add_error("name", _("Give a name, an email address or a username."))
        if self.errors or self.cleaned_data["email"] or self.cleaned_data["account"]:
            return
        # It would make a second person, and the account would not get the course.
        if User.objects.filter(username__iexact=self.cleaned_data["name"], only_course=None).exists():
            message = _(
                "An account has this username. To choose it, type it in the username field. "
                "For someone else, give a full name or an email address."
            )
            self.add_error("name", message)


class AccountForm(EditForm, forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200)
    email = forms.EmailField(
        label=_("Email address"),
        help_text=_("You vouch for it: this account joins every course that lists the address."),
        max_length=254,
        required=False,
    )
    is_superuser = forms.BooleanField(label=_("An admin of this site"), required=False)

    def __init__(self, data: Any, account: User) -> None:
        super().__init__(data, initial={name: getattr(account, name) for name in self.base_fields})
        if account.only_course_id:
            del self.fields["email"], self.fields["is_superuser"]

    def clean_email(self) -> str:
        return self.cleaned_data["email"].lower()


class ConfirmForm(forms.Form):
    """Asks for a name to be typed before something is lost for good."""

    confirm = forms.CharField(max_length=400, widget=forms.TextInput({"autocomplete": "off"}))

    def __init__(self, data: Any, name: str) -> None:
        super().__init__(data)
        self.name = name
        self.fields["confirm"].label = _("To confirm, type “%(name)s”") % {"name": name}

    def clean_confirm(self) -> None:
        if _words(self.cleaned_data["confirm"]) != _words(self.name):
            raise forms.ValidationError(_("What you typed does not match."))


def _words(text: str) -> list[str]:
    """Case, accents and the brackets round a term need not be typed."""
    return [sort_key(word) for word in re.sub("[()]", " ", text).split()]
