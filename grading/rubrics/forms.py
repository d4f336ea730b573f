from decimal import Decimal
from hashlib import sha256
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from courses.models import Question
from courses.pages.editing import EditForm
from courses.pages.fields import PointsField, TextField
from courses.templatetags.pages import points as in_points
from grading.marks.fields import PointsOutOf
from grading.models import RubricItem
from grading.models.rubrics import MAX_ITEM_TEXT
from grading.rubrics.actions import check_points, check_room


class SignedPoints(PointsField):
    """Below 0 to deduct. Empty is 0."""

    # The decimal keypad of a phone has no minus sign.
    widget = forms.TextInput(attrs={"autocomplete": "off", "size": 6})

    def __init__(self, question: Question, **options: Any) -> None:
        super().__init__(**options)
        self.most = question.points

    def prepare_value(self, value: Any) -> Any:
        return in_points(value) if isinstance(value, Decimal) else value

    def to_python(self, value: Any) -> Any:
        if isinstance(value, str):
            value = value.replace("−", "-").replace("–", "-")
        return super().to_python(value) or Decimal(0)

    def validate(self, value: Any) -> None:
        super().validate(value)
        check_points(value, self.most)


class NewItemForm(forms.Form):
    text = TextField(label=_("Item"), max_length=MAX_ITEM_TEXT, widget=forms.Textarea({"rows": 2}))

    def __init__(self, question: Question, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.question = question
        self.fields["points"] = SignedPoints(question, label=_("Points"), required=False)

    def clean(self) -> None:
        check_room(self.question.rubric_items.filter(is_retired=False).count() + 1)


class SavedCommentForm(EditForm, forms.ModelForm):
    text = TextField(label=_("Comment"), max_length=1000, widget=forms.Textarea({"rows": 2}))

    class Meta:
        model = RubricItem
        fields = ["text"]

    def __init__(self, comment: RubricItem, data: Any = None) -> None:
        super().__init__(data, instance=comment)
        self.fields["deduction"] = PointsOutOf(
            comment.question, label=_("Points to take off"), required=False
        )
        self.initial["deduction"] = comment.deduction

    @property
    def digest(self) -> str:
        """Of what the fields hold, to tell whether that is what was previewed."""
        return sha256(repr([field.data for field in self]).encode()).hexdigest()

    def clean_deduction(self) -> Decimal:
        return self.cleaned_data["deduction"] or Decimal(0)

    def clean(self) -> None:
        self.instance.points = -self.cleaned_data.get("deduction", 0)
