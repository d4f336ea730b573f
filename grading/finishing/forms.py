from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from courses.models import Question
from grading.marks.fields import PointsForm
from grading.marks.writer import POINTS_CHANGED
from grading.scoring.stopping import Target

TARGETS = {
    Target.TWO.value: _("About 2 marks in 100 may be off"),
    Target.FIVE.value: _("About 5 marks in 100 may be off"),
    Target.TEN.value: _("About 10 marks in 100 may be off"),
    Target.FULL_MARKS.value: _("Accept only full marks, and show me everything that loses points"),
}


class TargetForm(forms.Form):
    target = forms.TypedChoiceField(label=_("Target"), choices=TARGETS, coerce=Target)


class BlindForm(PointsForm):
    def __init__(self, question: Question, *args: Any, **options: Any) -> None:
        super().__init__(question, *args, **options)
        self.question = question
        self.fields["points"].widget.attrs["autofocus"] = True

    def clean(self) -> None:
        # The page says what the question was worth: 2 out of 2 must not become 2 out of 10.
        if self.data.get("out_of", str(self.question.points)) != str(self.question.points):
            raise forms.ValidationError(POINTS_CHANGED)
