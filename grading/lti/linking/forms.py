from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from courses.models import User
from grading.lti.linking.codes import use_code


class LinkTargetForm(forms.Form):
    """One of some courses or assignments."""

    chosen: Any = forms.ModelChoiceField(None, empty_label=None)

    def __init__(self, *args: Any, among: QuerySet[Any], label: str, **options: Any) -> None:
        super().__init__(*args, **options)
        self.among = among
        self.fields["chosen"].queryset = among  # type: ignore[attr-defined]
        self.fields["chosen"].label = label


class AccountCodeForm(forms.Form):
    code = forms.CharField(label=_("Code"), max_length=100, widget=forms.TextInput({"autocomplete": "off"}))

    def clean_code(self) -> User:
        user = use_code(self.cleaned_data["code"])
        if not user:
            raise forms.ValidationError(_("This code is wrong, used or too old. Get a new one."))
        return user
