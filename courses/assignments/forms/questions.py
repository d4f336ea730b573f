from typing import Any

from django import forms
from django.forms.formsets import BaseFormSet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from courses.figures.actions import check_figures
from courses.models import Question, Reference
from courses.models.assignments import MAX_TEXT
from courses.pages.editing import EditForm
from courses.pages.fields import PointsField, TextField
from courses.points import CENT, MAX_POINTS

MAX_REFERENCES = 1000
POLICIES = [
    ("scale", _("Scale them to the new points")),
    ("keep", _("Keep their points, up to the new maximum")),
    ("remove", _("Remove them and mark again")),
]


class QuestionForm(EditForm, forms.ModelForm):
    """What every kind of question has."""

    text = TextField(
        max_length=MAX_TEXT,
        widget=forms.Textarea({"rows": 3}),
        label=_("Question"),
        help_text=_("Markdown works: **bold**, `code` and mathematics such as $x^2$."),
    )
    points = PointsField(label=_("Points"), min_value=CENT, max_value=MAX_POINTS)
    policy = forms.ChoiceField(
        label=_("What should happen to the marks already given?"),
        choices=POLICIES,
        required=False,
        widget=forms.RadioSelect,
    )

    class Meta:
        model = Question
        fields = ["text", "points"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["text"].widget.attrs["autofocus"] = not (self.is_bound or self.instance.pk)
        self.edits_stored_values = bool(self.instance.pk)
        self.asks_for_policy = False

    def clean_text(self) -> str:
        check_figures(self.cleaned_data["text"], self.instance.assignment.course)
        return self.cleaned_data["text"]

    def ask_for_policy(self, has_marks: bool) -> None:
        self.asks_for_policy = True
        if has_marks:
            self.add_error("policy", _("You changed the points of a question that has marks. Choose one."))
            return
        policy = self["policy"]
        policy.label = _("What should happen to the points in the rubric?")
        policy.field.widget.choices = [choice for choice in POLICIES if choice[0] != "remove"]
        self.add_error("policy", _("You changed the points of a question that has a rubric. Choose one."))


class WrittenQuestionForm(QuestionForm):
    word_limit = forms.IntegerField(label=_("Word limit"), required=False, min_value=1, max_value=MAX_TEXT)

    class Meta(QuestionForm.Meta):
        fields = [*QuestionForm.Meta.fields, "step", "word_limit", "case_sensitive", "is_code"]
        labels = {"step": _("Round suggestions to")}
        help_texts = {"is_code": _("They keep their spacing, and are shown in a fixed-width font.")}


class ReferenceForm(EditForm, forms.Form):
    id = forms.IntegerField(required=False, widget=forms.HiddenInput)
    text = TextField(
        max_length=MAX_TEXT, widget=forms.Textarea({"rows": 2}), label=_("Reference answer"), required=False
    )
    percent = forms.IntegerField(
        label=_("Credit (%)"), initial=100, required=False, min_value=0, max_value=100
    )

    def clean(self) -> None:
        if self.cleaned_data.get("text") and self.cleaned_data.get("percent", 0) is None:
            self.add_error("percent", forms.Field.default_error_messages["required"])


class BaseReferences(BaseFormSet):
    def __init__(self, data: QueryDict | None, question: Question) -> None:
        rows = list(question.references.values("id", "text", "percent")) if question.pk else []
        self.may_be_empty = bool(question.pk) and not rows  # as an imported question can be
        self.stored = {str(row["id"]): row for row in rows}
        super().__init__(data, initial=rows, prefix="references")

    def get_form_kwargs(self, index: int | None) -> dict[str, Any]:
        """Sent rows are matched by id, since others may have been added or removed meanwhile."""
        if not self.is_bound:
            return {}
        return {"initial": self.stored.get(self.data.get(f"{self.prefix}-{index}-id", ""), {})}

    def clean(self) -> None:
        if not self.may_be_empty and not any(self.errors) and not any(row.text for row in self.references()):
            raise forms.ValidationError(_("Give at least one reference answer."))

    def references(self) -> list[Reference]:
        """Unsaved rows. One with an id and no text is to be removed."""
        references = []
        for form in self.forms:
            if row := form.cleaned_data:
                pk = form.initial.get("id")  # none if it was removed meanwhile, so new text is added again
                references.append(Reference(pk=pk, text=row["text"], percent=row["percent"] or 0))
        return references


References: Any = forms.formset_factory(
    ReferenceForm, BaseReferences, max_num=MAX_REFERENCES, absolute_max=MAX_REFERENCES, validate_max=True
)


def with_another_reference(data: QueryDict) -> QueryDict:
    """The form as it was sent, with one more empty row."""
    data = data.copy()
    rows = sum(name.startswith("references-") and name.endswith("-percent") for name in data)
    data["references-TOTAL_FORMS"], data[f"references-{rows}-percent"] = str(rows + 1), "100"
    return data


class MoveForm(forms.Form):
    position = forms.IntegerField(min_value=1)
