from decimal import Decimal
from functools import cached_property
from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext_lazy as _

from courses.forms.editing import EditForm
from courses.forms.fields import TextField
from courses.models import Answer, Assignment, Enrolment, Question
from courses.models.assignments import MAX_TEXT
from grading.actions.review import Verdict
from grading.forms.fields import PointsOutOf
from grading.models import SavedComment
from grading.review.flag_labels import FLAG_LABELS
from grading.review.seen import Seen

MOST_SAVED_COMMENTS = 50  # on offer for one question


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
        self.fields["points"] = PointsOutOf(answer.question, required=False)
        self.fields["saved"] = forms.TypedMultipleChoiceField(
            choices=lambda: self.saved_comments.items(), coerce=int, required=False
        )

    @cached_property
    def saved_comments(self) -> dict[int, SavedComment]:
        return self.answer.question.saved_comments.in_bulk()

    def clean_seen(self) -> Seen:
        try:
            return Seen.read(self.cleaned_data["seen"], self.answer.pk)
        except signing.BadSignature:
            raise forms.ValidationError(self.fields["seen"].error_messages["required"]) from None

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors or data["points"] is not None:
            return
        if data["accept"] and data["seen"].offer:
            data["points"] = Decimal(data["seen"].offer)
        elif not data["accept"] and any(self.saved_comments[pk].deduction for pk in data["saved"]):
            data["points"] = self.answer.question.points
        else:
            self.add_error("points", _("Give the points."))

    def is_in_group(self, answer_id: int) -> bool:
        return not self.is_bound or str(answer_id) in self.data.getlist("members")  # type: ignore[attr-defined]

    def verdict(self) -> Verdict:
        data = self.cleaned_data
        return Verdict(
            seen=data["seen"],
            points=data["points"],
            is_accepted=data["accept"] and not self.data.get("give"),
            comment=data["comment"],
            saved_comment_ids=data["saved"],
            member_ids=list(filter(self.is_in_group, data["seen"].member_ids)),
            with_equals=data["with_equals"],
        )


class SavedCommentForm(EditForm, forms.ModelForm):
    text = TextField(label=_("Comment"), max_length=1000, widget=forms.Textarea({"rows": 2}))

    class Meta:
        model = SavedComment
        fields = ["text", "deduction"]

    def __init__(self, comment: SavedComment, data: Any = None) -> None:
        super().__init__(data, instance=comment)
        self.fields["deduction"] = PointsOutOf(
            comment.question, label=_("Points to take off"), required=False
        )

    def clean_deduction(self) -> Decimal:
        return self.cleaned_data["deduction"] or Decimal(0)

    def clean(self) -> None:
        offered = self.instance.question.saved_comments.filter(is_retired=False)
        if not self.instance.pk and offered.count() >= MOST_SAVED_COMMENTS:
            message = _("A question can have %(most)s saved comments. Retire one first.")
            raise forms.ValidationError(message % {"most": MOST_SAVED_COMMENTS})


class ReferenceForm(forms.Form):
    percent = forms.IntegerField(label=_("Credit in per cent"), min_value=0, max_value=100, initial=100)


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
        choices=[(flag.value, label) for flag, label in FLAG_LABELS.items()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text=_("For this question only."),
    )


class AllocationForm(forms.Form):
    marker = forms.ModelChoiceField(Enrolment.objects.none(), label=_("Marker"), empty_label=None)
    question = forms.ModelChoiceField(
        Question.objects.none(), label=_("Question"), required=False, empty_label=_("All questions")
    )
    section = forms.ChoiceField(label=_("Section"), required=False)

    def __init__(self, assignment: Assignment, data: Any = None) -> None:
        super().__init__(data)
        fields: dict[str, Any] = self.fields
        people = assignment.course.enrolments
        sections = people.students().exclude(section="").values_list("section", "section")
        fields["marker"].queryset = people.staff()
        fields["marker"].label_from_instance = assignment.course.label_of
        fields["question"].queryset = assignment.questions.all()
        fields["section"].choices = [("", _("All sections")), *sections.order_by("section").distinct()]
