from typing import Any

from django import forms
from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from courses.pages.editing import EditForm
from grading.models import Platform
from grading.models.lti import LONGEST_ID, origin_of


class LmsUrlField(forms.URLField):
    def __init__(self, **options: Any) -> None:
        super().__init__(assume_scheme="https", **options)

    def validate(self, value: str) -> None:
        super().validate(value)
        if not origin_of(value):
            raise forms.ValidationError(self.error_messages["invalid"])
        # Whoever could change a plain reply could send their own keys, and sign in as anyone.
        if settings.SESSION_COOKIE_SECURE and not value.startswith("https://"):
            raise forms.ValidationError(_("This site uses HTTPS, so the address must start with https://."))


class RegistrationAddressForm(forms.ModelForm):
    class Meta:
        model = Platform
        fields = ["name", "site_url"]
        field_classes = {"site_url": LmsUrlField}
        help_texts = {"site_url": _("As people type it, such as https://moodle.example.edu")}


class PlatformForm(forms.ModelForm):
    deployments = forms.CharField(
        label=_("Deployment IDs"),
        help_text=_("One on each line. Launches from any other are refused."),
        required=False,
        max_length=100_000,
        widget=forms.Textarea({"rows": 2}),
    )

    class Meta:
        model = Platform
        fields = [
            "name",
            "site_url",
            "issuer",
            "client_id",
            "keys_url",
            "token_url",
            "authorization_url",
            "token_audience",
        ]
        field_classes = dict.fromkeys(["site_url", "keys_url", "token_url", "authorization_url"], LmsUrlField)
        help_texts = RegistrationAddressForm.Meta.help_texts | {
            "issuer": _("Moodle calls it the platform ID."),
            "token_audience": _("Leave it empty for Moodle and Canvas."),
        }

    def clean_deployments(self) -> str:
        if any(len(each) > LONGEST_ID for each in self.cleaned_data["deployments"].split()):
            raise forms.ValidationError(_("A deployment ID has at most 255 characters."))
        return self.cleaned_data["deployments"]

    def clean(self) -> None:
        same = {name: self.cleaned_data.get(name) for name in ("issuer", "client_id")}
        if Platform.objects.filter(**same).exclude(pk=self.instance.pk).exists():
            self.add_error("client_id", _("An LMS with this issuer and client ID is registered already."))

    @transaction.atomic
    def save(self, commit: bool = True) -> Platform:
        if "keys_url" in self.changed_data:
            self.instance.public_keys, self.instance.keys_fetched_at = {}, None
        platform = super().save()
        lms_ids = self.cleaned_data["deployments"].split()
        platform.deployments.filter(is_accepted=True).exclude(lms_id__in=lms_ids).delete()
        for lms_id in lms_ids:
            platform.deployments.update_or_create(lms_id=lms_id, defaults={"is_accepted": True})
        return platform


class EditPlatformForm(EditForm, PlatformForm):
    class Meta(PlatformForm.Meta):
        fields = ["is_active", *PlatformForm.Meta.fields]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        accepted = self.instance.deployments.filter(is_accepted=True)
        self.initial["deployments"] = "\n".join(accepted.values_list("lms_id", flat=True))
