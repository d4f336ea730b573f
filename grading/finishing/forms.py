from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from courses.models import Question
from grading.finishing.reading import UnmarkedWording
from grading.finishing.statements import SIZES
from grading.marks.fields import PointsForm, PointsOutOf
from grading.marks.writer import POINTS_CHANGED


class CheckForm(forms.Form):
    size = forms.TypedChoiceField(choices=[(size, size) for size in SIZES], coerce=int)
    tolerance = forms.IntegerField(
        label=_("Tolerance, in per cent of the points"),
        help_text=_("A suggestion is off if it is further than this from your mark."),
        initial=20,
        min_value=0,
        max_value=50,
    )


def _refuse_if_points_changed(form: forms.BaseForm, question: Question) -> None:
    """A page says in `out_of` what the question was worth: 2 out of 2 must not become 2 out of 10."""
    if form.data.get("out_of", str(question.points)) != str(question.points):
        raise forms.ValidationError(POINTS_CHANGED)


class BlindForm(PointsForm):
    def __init__(self, question: Question, *args: Any, **options: Any) -> None:
        super().__init__(question, *args, **options)
        self.question = question
        self.fields["points"].widget.attrs["autofocus"] = True

    def clean(self) -> None:
        _refuse_if_points_changed(self, self.question)


class ReadingForm(forms.Form):
    """Points for each wording on the page. One left empty stays unmarked.

    A reply is matched to the answers by their ids, and carries the suggestions that the reader saw.
    """

    def __init__(self, question: Question, wordings: Sequence[UnmarkedWording], data: Any = None) -> None:
        super().__init__(data)
        self.question = question
        self.wordings: dict[int, UnmarkedWording] = {}
        for wording in wordings:
            pk = next((pk for pk in wording.answer_ids if data is None or f"points{pk}" in data), None)
            if pk is not None:
                self.wordings[pk] = wording
                initial = wording.points if wording.is_trusted else None
                self.fields[f"points{pk}"] = PointsOutOf(question, required=False, initial=initial)
                self.fields[f"seen{pk}"] = forms.FloatField(
                    required=False, min_value=0, max_value=1, initial=wording.credit, widget=forms.HiddenInput
                )

    def clean(self) -> None:
        _refuse_if_points_changed(self, self.question)

    @property
    def overtaken(self) -> int:
        """How many boxes were filled in for answers that no longer wait for a mark."""
        filled = {name for name, value in self.data.items() if name.startswith("points") and value}
        return len(filled - self.fields.keys())

    def rows(self) -> list[tuple[UnmarkedWording, forms.BoundField, forms.BoundField]]:
        return [(wording, self[f"points{pk}"], self[f"seen{pk}"]) for pk, wording in self.wordings.items()]

    def read(self) -> dict[UnmarkedWording, Decimal]:
        return {
            replace(wording, credit=self.cleaned_data[f"seen{pk}"]): points
            for pk, wording in self.wordings.items()
            if (points := self.cleaned_data[f"points{pk}"]) is not None
        }
