from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from courses.models import Assignment, Enrolment, Role
from grading.scoring.stopping import TOLERANCE


class SendForSecondMarkForm(forms.Form):
    first_marker = forms.ModelChoiceField(
        Enrolment.objects.none(), label=_("Answers marked by"), required=False, empty_label=_("Anyone")
    )
    percent = forms.IntegerField(
        label=_("How many, in per cent"),
        help_text=_("They are drawn at random. 100 sends every answer."),
        min_value=1,
        max_value=100,
        initial=10,
    )
    marker = forms.ModelChoiceField(Enrolment.objects.none(), label=_("Second marker"), empty_label="–")
    tolerance = forms.IntegerField(
        label=_("Tolerance, in per cent of the points"),
        help_text=_("A larger difference comes to you."),
        min_value=0,
        max_value=100,
        initial=round(100 * TOLERANCE),
    )

    def __init__(self, assignment: Assignment, data: Any = None) -> None:
        super().__init__(data)
        fields: dict[str, Any] = self.fields
        people = assignment.course.enrolments.filter(user__isnull=False)
        fields["marker"].queryset = people.staff()
        fields["first_marker"].queryset = people.exclude(role=Role.STUDENT)
        for name in ("marker", "first_marker"):
            fields[name].label_from_instance = assignment.course.label_of

    def clean(self) -> None:
        marker = self.cleaned_data.get("marker")
        if marker and marker == self.cleaned_data.get("first_marker"):
            self.add_error("marker", gettext("The second marker must be another person."))
