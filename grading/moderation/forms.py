from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from courses.models import Assignment, Enrolment, Question


class AllocationForm(forms.Form):
    marker = forms.ModelChoiceField(Enrolment.objects.none(), label=_("Marker"), empty_label=None)
    question = forms.ModelChoiceField(
        Question.objects.none(), label=_("Question"), required=False, empty_label=_("All questions")
    )
    section = forms.ChoiceField(label=_("Section"), required=False)

    def __init__(self, assignment: Assignment, data: Any = None) -> None:
        super().__init__(data)
        fields: dict[str, Any] = self.fields
        people = assignment.course.enrolments
        sections = people.students().exclude(section="").values_list("section", "section")
        fields["marker"].queryset = people.staff()
        fields["marker"].label_from_instance = assignment.course.label_of
        fields["question"].queryset = assignment.questions.all()
        fields["section"].choices = [("", _("All sections")), *sections.order_by("section").distinct()]
