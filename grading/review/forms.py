from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext_lazy as _

from courses.models import Answer, Question
from courses.models.assignments import MAX_TEXT
from courses.pages.fields import TextField
from grading.marks.fields import PointsOutOf
from grading.models import RubricItem
from grading.review.actions import MarkInput
from grading.review.snapshot import PageSnapshot
from grading.rubrics.forms import NewItemForm


class MarkForm(forms.Form):
    """The points come from the button pressed (`accept` or `give`), or else from the field or the ticks."""

    seen = forms.CharField(
        error_messages={"required": _("This page was out of date. Look again, then mark.")}
    )
    accept = forms.BooleanField(required=False)
    comment = TextField(
        label=_("Comment"),
        required=False,
        max_length=MAX_TEXT,
        widget=forms.Textarea({"rows": 2, "data-key": "c"}),
    )
    with_equals = forms.BooleanField(required=False, initial=True)

    def __init__(self, answer: Answer, data: Any = None, is_draft: bool = False, **options: Any) -> None:
        """A draft is only shown again, so it needs no points yet."""
        if data and (data.get("accept") or data.get("give")):
            data = data.copy()
            data["points"] = data.get("give", "")
        super().__init__(data, **options)
        self.answer, self.is_draft = answer, is_draft
        self.sent: PageSnapshot | None = None  # kept here too, since an error takes it from `cleaned_data`
        self.added: RubricItem | None = None
        self.fields["points"] = PointsOutOf(answer.question, required=False)
        self.fields["saved"] = forms.TypedMultipleChoiceField(
            choices=lambda: self.items.items(), coerce=int, required=False
        )

    @cached_property
    def items(self) -> dict[int, RubricItem]:
        return self.answer.question.rubric_items.in_bulk()

    def clean_seen(self) -> PageSnapshot:
        try:
            self.sent = PageSnapshot.read(self.cleaned_data["seen"], self.answer.pk)
        except signing.BadSignature:
            raise forms.ValidationError(self.fields["seen"].error_messages["required"]) from None
        return self.sent

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors or self.is_draft or data["points"] is not None or data["seen"].is_sum_of_ticks:
            return
        if data["accept"] and data["seen"].offer:
            data["points"] = Decimal(data["seen"].offer)
        elif not data["accept"] and data["seen"].kept:
            data["points"] = Decimal(data["seen"].kept)
        elif not data["accept"] and any(self.items[pk].deduction for pk in data["saved"]):
            data["points"] = self.answer.question.points
        else:
            self.add_error("points", _("Give the points."))

    def next_token(self, fresh_token: str) -> str:
        """A page that comes back with an error does not count as showing a mark that came meanwhile."""
        if not self.sent:
            return fresh_token
        fresh = PageSnapshot.read(fresh_token, self.answer.pk)
        kept = replace(fresh, decision=self.sent.decision, overruled=self.sent.overruled)
        return replace(kept, added_ids=self.added_ids).sign(self.answer.pk)

    def tick_added(self, item: RubricItem) -> None:
        """Ticks an item that the marker has just added."""
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data.appendlist("saved", str(item.pk))  # type: ignore[attr-defined]
        self.added = item

    @property
    def added_ids(self) -> list[int]:
        earlier = self.sent.added_ids if self.sent else []
        return [*earlier, self.added.pk] if self.added else earlier

    @property
    def ticked_ids(self) -> set[int]:
        return {int(pk) for pk in map(str, self["saved"].value() or []) if pk.isdecimal() and len(pk) < 20}

    def is_in_group(self, answer_id: int) -> bool:
        return str(answer_id) in self.data.getlist("members")  # type: ignore[attr-defined]

    def mark_input(self) -> MarkInput:
        data = self.cleaned_data
        is_from_button = data["accept"] or bool(self.data.get("give"))
        is_typed = bool(self.data.get("points", "").strip())
        is_as_shown = not is_typed if data["seen"].kept else is_typed
        is_accepted = data["accept"] and not self.data.get("give")
        if data["seen"].is_sum_of_ticks:
            is_accepted = not (is_typed or data["seen"].decision or data["seen"].start_total is None)
        return MarkInput(
            seen=data["seen"],
            points=data["points"],
            is_accepted=is_accepted,
            may_be_unchanged=is_as_shown and not is_from_button,
            comment=data["comment"],
            ticked_ids=data["saved"],
            member_ids=list(filter(self.is_in_group, data["seen"].member_ids)),
            with_equals=data["with_equals"],
        )


class AddedItemForm(NewItemForm):
    """The first item that adds points changes how a question is marked, so it is not added in passing."""

    prefix = "item"
    use_required_attribute = False  # its fields are in the mark's form

    def __init__(self, question: Question, adds_points: bool, data: Any = None) -> None:
        super().__init__(question, data, label_suffix="")
        self.adds_points = adds_points
        if not adds_points:
            self.fields["points"].label = _("Points to take off")

    def clean_points(self) -> Decimal:
        points: Decimal = self.cleaned_data["points"]
        return points if self.adds_points else -abs(points)
