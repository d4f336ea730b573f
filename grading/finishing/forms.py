from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from courses.models import Question
from courses.pages.editing import EditForm
from courses.pages.fields import TextField
from courses.templatetags.pages import points as in_points
from grading.finishing.unread_marks import Reasons, UnreadLevel
from grading.marks.content import MarkContent
from grading.marks.references import references_for_students
from grading.marks.ticks_form import PointsAndTicksForm
from grading.marks.writer import POINTS_CHANGED
from grading.models import NO_TICKS
from grading.models.reasons import MAX_REASON
from grading.scoring.stopping import Target

TARGETS = {
    Target.TWO.value: _("About 2 marks in 100 may be off"),
    Target.FIVE.value: _("About 5 marks in 100 may be off"),
    Target.TEN.value: _("About 10 marks in 100 may be off"),
    Target.FULL_MARKS.value: _("Accept only full marks, and show me everything that loses points"),
}


class TargetForm(EditForm, forms.Form):
    target = forms.TypedChoiceField(label=_("Target"), choices=TARGETS, coerce=Target)


class ReasonsForm(forms.Form):
    shows_reference = forms.BooleanField(
        label=_("Where I write no reason, show the student the reference answer"), required=False
    )

    def __init__(
        self, levels: Sequence[UnreadLevel], remembered: Reasons, data: Any, offers_reference: bool
    ) -> None:
        super().__init__(data, initial={"shows_reference": remembered.shows_reference})
        self.levels = {f"reason-{level.question.pk}-{level.points:.2f}": level for level in levels}
        self.references = references_for_students({level.question.pk for level in levels if offers_reference})
        if not self.references:
            del self.fields["shows_reference"]
        for name, level in self.levels.items():
            shown = {"points": in_points(level.points), "most": in_points(level.question.points)}
            self.fields[name] = TextField(
                label=gettext("Reason for %(points)s out of %(most)s") % shown,
                initial=remembered.texts.get(level.key, ""),
                required=not offers_reference,
                max_length=MAX_REASON,
                widget=forms.Textarea({"rows": 3}),
            )

    def rows(self) -> list[dict[str, object]]:
        return [{"level": level, "field": self[name]} for name, level in self.levels.items()]

    def clean(self) -> None:
        for name, level in self.levels.items():
            if self.cleaned_data.get(name) != "":
                continue
            if level.question.pk not in self.references:
                self.add_error(
                    name, gettext("Write a reason. This question has no reference answer to show.")
                )
            elif not self.cleaned_data["shows_reference"]:
                self.add_error(name, gettext("Write a reason, or tick the box to show the reference answer."))
        if self.errors:
            raise forms.ValidationError(gettext("Nothing was saved. Each mark below needs a reason."))

    def reasons(self) -> Reasons:
        texts = {level.key: self.cleaned_data[name] for name, level in self.levels.items()}
        return Reasons(texts, self.cleaned_data.get("shows_reference", False))


class BlindForm(PointsAndTicksForm):
    def __init__(self, question: Question, own: MarkContent | None, *args: Any) -> None:
        """`own` is the mark that this check already gave, when its marker comes back to correct it."""
        super().__init__(question, own.ticks if own else NO_TICKS, *args)
        if own:
            follows_ticks = self.rubric.adds_points and own.ticks and not own.adjustment(self.rubric)
            self.initial.update(points=None if follows_ticks else own.points, comment=own.own_comment)
        self.question = question
        if self.rubric.adds_points:
            self.fields["points"].required = False
            self.fields["points"].help_text = gettext("Leave this empty to give what the ticks add up to.")
        else:
            self.fields["points"].widget.attrs["autofocus"] = True

    def clean(self) -> None:
        # The page says what the question was worth: 2 out of 2 must not become 2 out of 10.
        if self.data.get("out_of", str(self.question.points)) != str(self.question.points):
            raise forms.ValidationError(POINTS_CHANGED)

    def content(self) -> MarkContent:
        points, comment, ticks = self.cleaned_data["points"], self.cleaned_data["comment"], self.ticks()
        if points is None:
            return MarkContent.from_ticks(self.rubric, ticks, own_comment=comment)
        # Points typed beside an untouched rubric do not say that the answer misses every item.
        return MarkContent(points, comment, ticks if ticks.ticked or not points else NO_TICKS)
