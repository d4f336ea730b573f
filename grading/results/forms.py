from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from courses.models.assignments import MAX_TEXT
from courses.pages.fields import PointsField, TextField
from grading.marks.alike import mark_of
from grading.marks.content import MarkContent
from grading.marks.fields import PointsForm
from grading.models import Regrade, RubricItem, Ticks
from grading.models.regrades import MAX_MESSAGE


class ReleaseForm(forms.Form):
    regrade_days = forms.IntegerField(
        label=_("Days to ask for a regrade"),
        help_text=_("Counted from now. With 0, no one can ask."),
        initial=7,
        min_value=0,
        max_value=365,
    )


class PassMarkForm(forms.Form):
    pass_percent = PointsField(label=_("Pass mark, in per cent"), required=False, min_value=0, max_value=100)


class AskForm(forms.Form):
    reason = TextField(
        label=_("Why should the mark change?"), max_length=MAX_MESSAGE, widget=forms.Textarea({"rows": 4})
    )


class DecisionForm(PointsForm):
    """Upheld if the button `uphold` was pressed, and otherwise declined."""

    removed = forms.ModelMultipleChoiceField(
        RubricItem.objects.none(),
        label=_("Remove saved comments"),
        help_text=_("The others stay. The student gets exactly the points above."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    reply = TextField(
        label=_("Reply to the student"),
        required=False,
        max_length=MAX_MESSAGE,
        widget=forms.Textarea({"rows": 3}),
    )
    seen = forms.CharField(max_length=100, widget=forms.HiddenInput)

    def __init__(self, regrade: Regrade, *args: Any, **options: Any) -> None:
        super().__init__(regrade.answer.question, *args, **options)
        self.regrade, self.upholds = regrade, "uphold" in self.data
        self.fields["points"].required = self.upholds
        mark = mark_of(regrade.answer)
        self.standing = MarkContent.of(mark) if mark else None
        if self.standing:
            self.initial.update(points=self.standing.points, comment=self.standing.own_comment)
        if self.standing and self.standing.ticks.ticked:
            removed: Any = self.fields["removed"]
            removed.queryset = RubricItem.objects.filter(pk__in=self.standing.ticks.ticked)
            removed.label_from_instance = lambda saved: saved.text
        else:
            del self.fields["removed"]

    def clean(self) -> None:
        points = self.cleaned_data.get("points")
        if self.upholds:
            if points == self.regrade.points_before:
                self.add_error("points", gettext("To uphold the request, change the points."))
        elif points is not None and not (self.standing and points == self.standing.points):
            self.add_error(
                "points", gettext("Declining leaves the mark as it is. To change it, uphold the request.")
            )
        elif not self.standing and self.cleaned_data.get("comment"):
            self.add_error("comment", gettext("There is no mark to comment on. Write a reply instead."))

    def content(self) -> MarkContent | None:
        """The mark as edited. There is none only when a request about an unmarked answer is declined."""
        points, comment = self.cleaned_data["points"], self.cleaned_data["comment"]
        if not self.standing:
            return MarkContent(points, comment) if self.upholds else None
        content = self.standing.with_comment(comment)
        if removed := self.cleaned_data.get("removed"):
            unticked = Ticks(unticked=frozenset(item.pk for item in removed))
            content = replace(content, ticks=unticked.over(content.ticks))
        return content.with_points(points if self.upholds else self.standing.points)


class ExtendForm(forms.Form):
    comment = TextField(
        label=_("Comment for these students"),
        help_text=_("If you leave this empty, each keeps their own comment."),
        required=False,
        max_length=MAX_TEXT,
        widget=forms.Textarea({"rows": 2}),
    )
