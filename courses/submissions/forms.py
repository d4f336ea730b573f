from django import forms
from django.utils.translation import gettext_lazy as _

from courses.assignments.forms.assignments import MomentField
from courses.models import Extension
from courses.models.assignments import MAX_MINUTES
from courses.pages.editing import EditForm


class ExtendForm(forms.Form):
    minutes = forms.IntegerField(min_value=1, max_value=MAX_MINUTES)


class ExtensionForm(EditForm, forms.ModelForm):
    due_at = MomentField(
        label=_("Due"), required=False, help_text=_("The later of this and the class’s due time counts.")
    )
    extra_minutes = forms.IntegerField(
        label=_("Extra minutes"),
        required=False,
        min_value=0,
        max_value=MAX_MINUTES,
        help_text=_(
            "Added to the time limit and the class’s due time. "
            "If the time limit has run out, the minutes that you add to it count from now."
        ),
    )

    class Meta:
        model = Extension
        fields = ["due_at", "extra_minutes"]

    def clean_extra_minutes(self) -> int:
        return self.cleaned_data["extra_minutes"] or 0
