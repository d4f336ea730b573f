"""Points with a checkbox for each rubric item, for the pages that mark one answer outside the review."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from courses.models import Question
from grading.marks.breakdown import signed
from grading.marks.fields import PointsForm
from grading.models import QuestionRubric, RubricItem, Ticks


def item_label(item: RubricItem) -> str:
    return f"{item.text} ({signed(item.points)})" if item.points else item.text


class PointsAndTicksForm(PointsForm):
    def __init__(self, question: Question, before: Ticks, *args: Any, **options: Any) -> None:
        super().__init__(question, *args, **options)
        self.rubric, self.before = QuestionRubric.of(question), before
        items = self.rubric.offered(before)
        if not items:
            return
        # An item that is retired while the page is open is still a valid choice.
        known = [(pk, item_label(item)) for pk, item in self.rubric.items.items()]
        ticked = forms.TypedMultipleChoiceField(
            label=_("Rubric"), choices=known, coerce=int, required=False, widget=forms.CheckboxSelectMultiple
        )
        ticked.widget.choices = [(item.pk, item_label(item)) for item in items]  # type: ignore[attr-defined]
        shown = forms.TypedMultipleChoiceField(
            choices=known, coerce=int, required=False, widget=forms.MultipleHiddenInput
        )
        self.fields = {"ticked": ticked, "shown": shown} | self.fields
        self.initial.update(ticked=list(before.ticked), shown=[item.pk for item in items])

    def ticks(self) -> Ticks:
        """An item that the page did not show stays as it was."""
        shown = set(self.cleaned_data.get("shown", []))
        return Ticks.among(shown, shown & set(self.cleaned_data.get("ticked", []))).over(self.before)
