from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext_lazy as _

from courses.models import Answer
from courses.models.assignments import MAX_TEXT
from courses.pages.fields import TextField
from grading.marks.fields import PointsOutOf
from grading.models import RubricItem
from grading.review.actions import MarkInput
from grading.review.snapshot import PageSnapshot


class MarkForm(forms.Form):
    """The points come from the button pressed (`accept` or `give`), or else from the field."""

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

    def __init__(self, answer: Answer, data: Any = None, **options: Any) -> None:
        if data and (data.get("accept") or data.get("give")):
            data = data.copy()
            data["points"] = data.get("give", "")
        super().__init__(data, **options)
        self.answer = answer
        self.sent: PageSnapshot | None = None  # kept here too, since an error takes it from `cleaned_data`
        self.fields["points"] = PointsOutOf(answer.question, required=False)
        self.fields["saved"] = forms.TypedMultipleChoiceField(
            choices=lambda: self.saved_comments.items(), coerce=int, required=False
        )

    @cached_property
    def saved_comments(self) -> dict[int, RubricItem]:
        return self.answer.question.rubric_items.in_bulk()

    def clean_seen(self) -> PageSnapshot:
        try:
            self.sent = PageSnapshot.read(self.cleaned_data["seen"], self.answer.pk)
        except signing.BadSignature:
            raise forms.ValidationError(self.fields["seen"].error_messages["required"]) from None
        return self.sent

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors or data["points"] is not None:
            return
        if data["accept"] and data["seen"].offer:
            data["points"] = Decimal(data["seen"].offer)
        elif not data["accept"] and data["seen"].kept:
            data["points"] = Decimal(data["seen"].kept)
        elif not data["accept"] and any(self.saved_comments[pk].deduction for pk in data["saved"]):
            data["points"] = self.answer.question.points
        else:
            self.add_error("points", _("Give the points."))

    def next_token(self, fresh_token: str) -> str:
        """A page that comes back with an error does not count as showing a mark that came meanwhile."""
        if not self.sent:
            return fresh_token
        fresh = PageSnapshot.read(fresh_token, self.answer.pk)
        return replace(fresh, decision=self.sent.decision, overruled=self.sent.overruled).sign(self.answer.pk)

    def is_in_group(self, answer_id: int) -> bool:
        return not self.is_bound or str(answer_id) in self.data.getlist("members")  # type: ignore[attr-defined]

    def mark_input(self) -> MarkInput:
        data = self.cleaned_data
        is_from_button = data["accept"] or bool(self.data.get("give"))
        is_typed = bool(self.data.get("points", "").strip())
        is_as_shown = not is_typed if data["seen"].kept else is_typed
        return MarkInput(
            seen=data["seen"],
            points=data["points"],
            is_accepted=data["accept"] and not self.data.get("give"),
            may_be_unchanged=is_as_shown and not is_from_button,
            comment=data["comment"],
            saved_comment_ids=data["saved"],
            member_ids=list(filter(self.is_in_group, data["seen"].member_ids)),
            with_equals=data["with_equals"],
        )
