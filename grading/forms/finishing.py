from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from courses.models import Question
from courses.models.assignments import MAX_TEXT
from grading.forms.review import PointsOutOf, TextField
from grading.spot_checks.reading import Unread
from grading.spot_checks.statements import SIZES


class CheckForm(forms.Form):
    size = forms.TypedChoiceField(choices=[(size, size) for size in SIZES], coerce=int)
    tolerance = forms.IntegerField(
        label=_("Tolerance, in per cent of the points"),
        help_text=_("A suggestion is off if it is further than this from your mark."),
        initial=20,
        min_value=0,
        max_value=50,
    )


class PointsForm(forms.Form):
    comment = TextField(
        label=_("Comment"),
        max_length=MAX_TEXT,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, question: Question, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields = {"points": PointsOutOf(question, label=_("Points"))} | self.fields


class ReadingForm(forms.Form):
    """Points for each wording on the page. One left empty stays unmarked.

    A reply is matched to the answers by their ids, and carries the suggestions that the reader saw.
    """

    def __init__(self, wordings: Sequence[Unread], data: Any = None) -> None:
        super().__init__(data)
        self.wordings: dict[int, Unread] = {}
        for wording in wordings:
            pk = next((pk for pk in wording.answer_ids if data is None or f"points{pk}" in data), None)
            if pk is not None:
                self.wordings[pk] = wording
                initial = wording.points if wording.is_trusted else None
                self.fields[f"points{pk}"] = PointsOutOf(wording.question, required=False, initial=initial)
                self.fields[f"seen{pk}"] = forms.FloatField(
                    required=False, min_value=0, max_value=1, initial=wording.credit, widget=forms.HiddenInput
                )

    def rows(self) -> list[tuple[Unread, forms.BoundField, forms.BoundField]]:
        return [(wording, self[f"points{pk}"], self[f"seen{pk}"]) for pk, wording in self.wordings.items()]

    def read(self) -> dict[Unread, Decimal]:
        return {
            replace(wording, credit=self.cleaned_data[f"seen{pk}"]): points
            for pk, wording in self.wordings.items()
            if (points := self.cleaned_data[f"points{pk}"]) is not None
        }
