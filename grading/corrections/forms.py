from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from courses.models import Question
from courses.models.assignments import MAX_TEXT
from courses.pages.editing import EditForm
from courses.pages.fields import TextField
from grading.marks.flag_labels import FLAG_LABELS, MUTABLE_FLAGS


class MakeReferenceForm(forms.Form):
    percent = forms.IntegerField(label=_("Credit (%)"), min_value=0, max_value=100, initial=100)


class ReviewOneForm(forms.Form):
    def __init__(self, question: Question, data: Any) -> None:
        super().__init__(data)
        self.fields["review"] = forms.ModelChoiceField(question.answers.all())


class TrialForm(forms.Form):
    text = TextField(
        label=_("Trial answer"), max_length=MAX_TEXT, widget=forms.Textarea({"rows": 3, "autofocus": True})
    )


class MarkingOptionsForm(EditForm, forms.Form):
    outcome = forms.ChoiceField(
        label=_("How this question counts"),
        choices=Question.Outcome.choices,
        widget=forms.RadioSelect,
        help_text=_("The marks are kept whichever you choose, so you can change your mind."),
    )
    muted_flags = forms.MultipleChoiceField(
        label=_("Flags to switch off"),
        choices=[(flag.value, FLAG_LABELS[flag]) for flag in MUTABLE_FLAGS],
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text=_("For this question only."),
    )
