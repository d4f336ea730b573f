from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from courses.formats.cells import squeezed
from courses.models import Question
from courses.pages.editing import EditForm
from courses.pages.fields import PointsField, TextField
from grading.marks.fields import PointsOutOf
from grading.models import RubricGroup, RubricItem
from grading.models.rubrics import MAX_GROUP_NAME, MAX_ITEM_TEXT
from grading.rubrics.actions import check_points, check_room


class SignedPoints(PointsField):
    """Below 0 to deduct. Empty is 0."""

    # The decimal keypad of a phone has no minus sign.
    widget = forms.TextInput(attrs={"autocomplete": "off", "size": 6})

    def __init__(self, question: Question, **options: Any) -> None:
        super().__init__(**options)
        self.most = question.points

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


class RubricRowForm(EditForm, forms.Form):
    """One row of the editor. It is unbound if the page that was sent did not have it."""

    def __init__(
        self, kind: str, key: str, stored: Any, data: QueryDict | None, initial: dict[str, Any]
    ) -> None:
        super().__init__(data, prefix=f"{kind}-{key}", initial=initial)
        self.key, self.stored, self.edits_stored_values = key, stored, bool(stored)

    def typed(self, name: str) -> str:
        return str(self[name].value() or "").strip()

    def value(self, name: str) -> Any:
        return (self.cleaned_data if self.is_bound else self.initial).get(name)


class ItemRowForm(RubricRowForm):
    text = TextField(
        label=_("Item"), required=False, max_length=MAX_ITEM_TEXT, widget=forms.Textarea({"rows": 1})
    )
    group = forms.ChoiceField(label=_("Group"), required=False)
    is_retired = forms.BooleanField(label=_("Retire"), required=False)

    def __init__(
        self, question: Question, key: str, stored: RubricItem | None, data: QueryDict | None = None
    ) -> None:
        initial: dict[str, Any] = {}
        if stored:
            initial = {"text": stored.text, "points": stored.points, "is_retired": stored.is_retired}
            initial["group"] = str(stored.group_id or "")
        super().__init__("item", key, stored, data, initial)
        self.fields["points"] = SignedPoints(question, label=_("Points"), required=False)
        self.was_retired = bool(stored and stored.is_retired)

    @property
    def is_empty(self) -> bool:
        return not (self.stored or self.typed("text") or self.typed("points"))

    def clean_text(self) -> str:
        text = self.cleaned_data["text"]
        if not text and self.stored:
            raise forms.ValidationError(_("Write the item. To remove it, tick Retire."))
        if not text and not self.is_empty:
            raise forms.ValidationError(_("Write the item, or empty its points."))
        return text


class GroupRow(RubricRowForm):
    name = forms.CharField(label=_("Name of the group"), required=False, max_length=MAX_GROUP_NAME)

    def __init__(
        self, question: Question, key: str, stored: RubricGroup | None, data: QueryDict | None = None
    ) -> None:
        super().__init__(
            "group", key, stored, data, {"name": stored.name, "cap": stored.cap} if stored else {}
        )
        self.fields["cap"] = PointsOutOf(question, label=_("Most points"), required=False)

    @property
    def is_empty(self) -> bool:
        return not (self.stored or self.typed("name") or self.typed("cap"))

    def clean_name(self) -> str:
        name = squeezed(self.cleaned_data["name"])
        if "]" in name or "|" in name:  # they would end the name in an exported file
            raise forms.ValidationError(_("A group’s name cannot contain ] or |."))
        return name

    def clean_cap(self) -> Decimal | None:
        if self.cleaned_data["cap"] == 0:
            raise forms.ValidationError(_("Give more than 0, or leave this empty."))
        return self.cleaned_data["cap"]
