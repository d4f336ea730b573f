from datetime import datetime
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from courses.figures.actions import check_figures
from courses.models import Assignment, Course
from courses.models.assignments import MAX_MINUTES
from courses.pages.editing import EditForm

MAX_LATE_DAYS = 365
YEARS = range(2000, 2200)


class MomentField(forms.DateTimeField):
    """A time on the course's clock. Django refuses one that a change of clocks skips or repeats."""

    widget = forms.DateTimeInput(attrs={"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def validate(self, value: datetime | None) -> None:
        super().validate(value)
        if value and value.year not in YEARS:
            raise forms.ValidationError(_("Check the year."))


class NewAssignmentForm(forms.ModelForm):
    class Meta:
        model = Assignment
        fields = ["title"]
        widgets = {"title": forms.TextInput(attrs={"autofocus": True})}


class AssignmentForm(EditForm, forms.ModelForm):
    opens_at = MomentField(label=_("Opens"), required=False, help_text=_("Empty: students cannot see it."))
    due_at = MomentField(label=_("Due"), required=False, help_text=_("Empty: open until you close it."))
    time_limit = forms.IntegerField(
        label=_("Time limit in minutes"),
        required=False,
        min_value=1,
        max_value=MAX_MINUTES,
        help_text=_("Counted from when each student starts."),
    )
    late_days = forms.IntegerField(
        label=_("Days allowed for late work"), min_value=0, max_value=MAX_LATE_DAYS
    )

    class Meta:
        model = Assignment
        fields = [
            "title",
            "instructions",
            "opens_at",
            "due_at",
            "time_limit",
            "late_days",
            "late_penalty",
            "allow_revision",
        ]
        widgets = {"instructions": forms.Textarea(attrs={"rows": 3})}

    def clean_instructions(self) -> str:
        check_figures(self.cleaned_data["instructions"], self.instance.course)
        return self.cleaned_data["instructions"]

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("opens_at") and data.get("due_at") and data["due_at"] <= data["opens_at"]:
            self.add_error("due_at", _("This must be after the opening time."))
        elif data.get("late_days") and not data.get("due_at") and "due_at" not in self.errors:
            self.add_error("late_days", _("Late hand-in needs a due time."))


class CopyAssignmentForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=200)

    def __init__(self, *args: Any, courses: QuerySet[Course], **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["course"] = forms.ModelChoiceField(courses, label=_("Course"), empty_label=None)
