"""allauth's forms in our words, and the form that makes an account."""

from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.contrib.auth.password_validation import validate_password
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from courses.accounts import mail
from courses.accounts.addresses import owner_of
from courses.models import User

MAX_LENGTH = 254
_PASSWORD_HELP = _("At least 10 characters. A few words make a good one.")
_NEW_PASSWORD = {"password1": _("New password"), "password2": _("The password again")}


class Relabelled(forms.Form):
    labels: dict[str, Any]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name, field in self.fields.items():
            field.label = self.labels[name]
            field.help_text = _PASSWORD_HELP if name == "password1" else ""
            field.widget.attrs.pop("placeholder", None)
            if isinstance(field, forms.CharField):
                field.validators = [*field.validators, MaxLengthValidator(MAX_LENGTH)]
                field.widget.attrs |= {"maxlength": MAX_LENGTH, "autocapitalize": "none"}


class SignInForm(Relabelled, allauth.LoginForm):
    labels = {
        "login": _("Username or email address"),
        "password": _("Password"),
        "remember": _("Keep me signed in on this device"),
    }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["login"].widget.attrs |= {"autocomplete": "username", "autofocus": True}


class ChangePasswordForm(Relabelled, allauth.ChangePasswordForm):
    labels = {"oldpassword": _("Current password"), **_NEW_PASSWORD}


class ResetPasswordForm(Relabelled, allauth.ResetPasswordKeyForm):
    labels = _NEW_PASSWORD


class ForgottenPasswordForm(Relabelled):
    labels = {"email": _("Email address")}
    email = forms.EmailField()

    def save(self, request: HttpRequest) -> None:
        """An account with no password belongs to its provider, which may have shut its owner out."""
        user = owner_of(self.cleaned_data["email"])
        if mail.is_set_up() and user and user.is_active and user.has_usable_password():
            mail.mail_reset_link(user)


def _new_password(label: Any, help_text: Any = "") -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(
        label=label, help_text=help_text, max_length=MAX_LENGTH, strip=False, widget=widget
    )


class NewAccountForm(forms.Form):
    # No "@": a username must not pass for someone's address.
    username = forms.RegexField(
        r"\A[A-Za-z0-9._-]+\Z",
        label=_("Username"),
        help_text=_("You will sign in with it, so note it down."),
        max_length=40,
        strip=True,
        error_messages={"invalid": _("Use only the letters a to z, digits, dots and hyphens.")},
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    password = _new_password(_("Password"), _PASSWORD_HELP)
    again = _new_password(_NEW_PASSWORD["password2"])

    def __init__(self, *args: Any, address: str, **options: Any) -> None:
        super().__init__(*args, **options)
        self.address = address
        if address:
            del self.fields["username"]

    def clean_username(self) -> str:
        username = self.cleaned_data["username"].lower()
        if User.objects.filter(username__iexact=username).exists():
            raise forms.ValidationError(_("That username is taken."))
        return username

    def clean_password(self) -> str:
        owner = User(username=self.cleaned_data.get("username", ""), email=self.address)
        validate_password(self.cleaned_data["password"], owner)
        return self.cleaned_data["password"]

    def clean_again(self) -> str:
        if self.cleaned_data["again"] != self.data.get("password"):
            raise forms.ValidationError(_("The two passwords differ."))
        return self.cleaned_data["again"]
