"""What a marker typed in the rows, and for the selected ones."""

from decimal import Decimal
from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import BadRequest
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from courses.models import Question
from courses.models.assignments import MAX_TEXT
from courses.pages.fields import TextField
from courses.templatetags.pages import points as in_points
from grading.marks.fields import PointsOutOf
from grading.models import QuestionRubric, RubricItem
from grading.review.table.actions import RowInput
from grading.review.table.snapshot import RowSnapshot, comment_digest


class RowForm(forms.Form):
    accept = forms.BooleanField(required=False)
    selected = forms.BooleanField(required=False)
    comment = TextField(required=False, max_length=MAX_TEXT)

    def __init__(self, question: Question, seen: RowSnapshot, data: QueryDict) -> None:
        super().__init__(data, prefix=str(seen.answer_ids[0]))
        self.seen = seen
        self.fields["points"] = PointsOutOf(question, required=False)

    def clean_points(self) -> Decimal | None:
        """None if the box was left alone."""
        points, shown = self.cleaned_data["points"], self.seen.points
        if shown and points is None and self["points"].data is not None and not self["accept"].data:
            raise forms.ValidationError(_("Give the points."))
        return None if shown and points == Decimal(shown) else points

    def clean_comment(self) -> str | None:
        """None if the box was left alone."""
        comment = self.cleaned_data["comment"]
        if self["comment"].data is None or comment_digest(comment) == self.seen.comment:
            return None
        return comment

    def is_edited(self, name: str) -> bool:
        return name in self.errors or self.cleaned_data[name] is not None

    @property
    def has_input(self) -> bool:
        return self.is_edited("points") or self.is_edited("comment") or self.cleaned_data["accept"]


class TableMarksForm(forms.Form):
    """Its own fields are for the selected rows. What is typed in a row comes before them."""

    select_all = forms.BooleanField(required=False)
    confirm = forms.BooleanField(required=False)  # the button that accepts the sure suggestions
    comment = TextField(
        label=_("Comment"), required=False, max_length=MAX_TEXT, widget=forms.Textarea({"rows": 1})
    )

    def __init__(self, question: Question, data: QueryDict | None = None) -> None:
        super().__init__(data, label_suffix="")
        self.rubric = QuestionRubric.of(question)
        # An item that adds points is given to many answers on its own page.
        self.shared_items = {item.pk: item for item in self.rubric.live if item.points <= 0}
        choices = [("", "–"), *((pk, _label_of(saved)) for pk, saved in self.shared_items.items())]
        self.fields["points"] = PointsOutOf(question, label=_("Points"), required=False)
        self.fields["saved"] = forms.TypedChoiceField(
            label=_("Rubric item"), choices=choices, coerce=int, empty_value=None, required=False
        )
        self.rows = _sent_rows(question, data) if data else []
        self.inputs: list[RowInput] = []

    @property
    def is_filled_in(self) -> bool:
        return any((self[name].data or "").strip() for name in ("points", "comment", "saved"))

    @property
    def has_input(self) -> bool:
        return self.is_filled_in or any(row.has_input for row in self.rows)

    def is_selected(self, row: RowForm) -> bool:
        return bool(self["select_all"].data or row["selected"].data)

    def clean(self) -> None:
        if not self.errors and all(row.is_valid() for row in self.rows):
            if self.is_filled_in and not any(map(self.is_selected, self.rows)):
                raise forms.ValidationError(_("Select the answers that should get this mark or comment."))
            self.inputs = list(filter(None, map(self._input_of, self.rows)))
        if self.errors or any(row.errors for row in self.rows):
            raise forms.ValidationError(_("Correct the boxes that show an error."))

    def _input_of(self, row: RowForm) -> RowInput | None:
        own, seen = row.cleaned_data, row.seen
        shared: dict[str, Any] = self.cleaned_data if self.is_selected(row) else {}
        saved = self.shared_items.get(shared.get("saved") or 0)
        deducts = bool(saved and saved.deduction)
        points = own["points"]
        if points is None and not own["accept"]:
            points = shared.get("points")
        is_confirmed = own["accept"] or (self.cleaned_data["confirm"] and seen.is_sure and not deducts)
        is_accepted = points is None and is_confirmed and seen.offer is not None
        if is_accepted:
            points = seen.offered_points
        if points is None and own["comment"] is None and not shared.get("comment") and not saved:
            return None
        if points is None and seen.points is None and (self.rubric.adds_points or not deducts):
            row.add_error("points", _("Give the points too. A comment is saved with its mark."))
            return None
        return RowInput(seen, points, is_accepted, own["comment"], shared.get("comment", ""), saved)


def _sent_rows(question: Question, data: QueryDict) -> list[RowForm]:
    try:
        snapshots = [RowSnapshot.read(token, question.pk) for token in dict.fromkeys(data.getlist("row"))]
    except signing.BadSignature:
        raise BadRequest("These rows are not from this question's page.") from None
    return [RowForm(question, seen, data) for seen in snapshots]


def _label_of(saved: RubricItem) -> str:
    text = Truncator(saved.text).chars(80)
    return f"−{in_points(saved.deduction)} · {text}" if saved.deduction else text
