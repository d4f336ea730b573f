from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from courses.models import Question
from courses.models.assignments import MAX_TEXT
from courses.pages.fields import PointsField, TextField
from grading.marks.alike import mark_of
from grading.marks.content import MarkContent
from grading.marks.ticks_form import PointsAndTicksForm
from grading.models import NO_TICKS, Regrade, RubricItem, Ticks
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

    def __init__(self, items: Sequence[RubricItem], *args: Any) -> None:
        super().__init__(*args)
        if items:
            item = forms.TypedChoiceField(
                label=_("What should be looked at again?"),
                choices=[*((item.pk, item.text) for item in items), ("", _("The whole mark"))],
                coerce=int,
                empty_value=None,
                required=False,
                widget=forms.RadioSelect,
            )
            self.fields = {"item": item} | self.fields


def _level_reason(question: Question, mark: MarkContent | None) -> str:
    """The mark's comment, if it is the reason that the instructor gave for a level of unread marks."""
    if mark and question.unread_reasons.filter(text=mark.own_comment).exists():
        return mark.own_comment
    return ""


class DecisionForm(PointsAndTicksForm):
    """Upheld if the button `uphold` was pressed, and otherwise declined."""

    reply = TextField(
        label=_("Reply to the student"),
        required=False,
        max_length=MAX_MESSAGE,
        widget=forms.Textarea({"rows": 3}),
    )
    seen = forms.CharField(max_length=100, widget=forms.HiddenInput)

    def __init__(self, regrade: Regrade, *args: Any, **options: Any) -> None:
        mark = mark_of(regrade.answer)
        super().__init__(regrade.answer.question, mark.ticks if mark else NO_TICKS, *args, **options)
        self.regrade, self.upholds = regrade, "uphold" in self.data
        self.standing = MarkContent.of(mark) if mark else None
        self.fields["points"].required = self.upholds and not (self.standing and "ticked" in self.fields)
        if self.standing:
            self.initial.update(points=self.standing.points, comment=self.standing.own_comment)
        if self.standing and "ticked" in self.fields:
            self.fields["points"].help_text = gettext(
                "If you leave this as it is, the points follow the ticks."
            )
        self.level_reason = _level_reason(regrade.answer.question, self.standing)
        if self.level_reason:
            self.fields["comment"].help_text = gettext(
                "This was written for every unread answer with these points. "
                "If you change the points and not the comment, it is removed."
            )

    def clean(self) -> None:
        if self.errors:
            return
        content = self.content()
        points = content.points if content else self.cleaned_data["points"]
        if self.upholds:
            if points == self.regrade.points_before and not self._has_new_ticks():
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
            ticks = self.ticks() if self._has_new_ticks() else NO_TICKS
            return MarkContent(points, comment, ticks) if self.upholds else None
        content = self._with_new_ticks(self.standing) if self._has_new_ticks() else self.standing
        if points is not None and points != self.standing.points:
            content = content.with_points(points)
        if comment == self.level_reason and content.points != self.standing.points:
            comment = ""
        return content.with_comment(comment)

    def _has_new_ticks(self) -> bool:
        return self.ticks().ticked != self.before.ticked

    def _with_new_ticks(self, standing: MarkContent) -> MarkContent:
        ticks = self.ticks()
        if not standing.is_whole(self.rubric):
            return standing.with_ticks(self.rubric, ticks)
        # Its points came from no item, so the items that add points replace them rather than add to them.
        adding = {pk for pk, item in self.rubric.items.items() if item.points > 0}
        if ticks.ticked & adding:
            return MarkContent.from_ticks(self.rubric, ticks)
        return standing.with_ticks(self.rubric, Ticks(ticks.ticked, ticks.unticked - adding))


class ApplyToOthersForm(forms.Form):
    comment = TextField(
        label=_("Comment for these students"),
        help_text=_("If you leave this empty, each keeps their own comment."),
        required=False,
        max_length=MAX_TEXT,
        widget=forms.Textarea({"rows": 2}),
    )
