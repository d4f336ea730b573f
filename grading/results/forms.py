from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from courses.pages.fields import TextField
from grading.marks.alike import mark_of
from grading.marks.fields import PointsForm
from grading.models import Regrade
from grading.models.regrades import MAX_MESSAGE


class ReleaseForm(forms.Form):
    regrade_days = forms.IntegerField(
        label=_("Days to ask for a regrade"),
        help_text=_("Counted from now. With 0, no one can ask."),
        initial=7,
        min_value=0,
        max_value=365,
    )


class AskForm(forms.Form):
    reason = TextField(
        label=_("Why should the mark change?"), max_length=MAX_MESSAGE, widget=forms.Textarea({"rows": 4})
    )


class DecisionForm(PointsForm):
    """Upheld if the button `uphold` was pressed, and otherwise declined."""

    reply = TextField(
        label=_("Reply to the student"),
        required=False,
        max_length=MAX_MESSAGE,
        widget=forms.Textarea({"rows": 3}),
    )
    seen = forms.CharField(max_length=100, widget=forms.HiddenInput)

    def __init__(self, regrade: Regrade, *args: Any, **options: Any) -> None:
        super().__init__(regrade.answer.question, *args, **options)
        self.regrade = regrade
        self.upholds = "uphold" in self.data
        self.fields["points"].required = self.upholds

    def clean(self) -> None:
        points, mark = self.cleaned_data.get("points"), mark_of(self.regrade.answer)
        if self.upholds and points == self.regrade.points_before:
            self.add_error("points", gettext("To uphold the request, change the points."))
        if not self.upholds and mark and points not in (None, mark.points):
            self.add_error(
                "points", gettext("Declining leaves the mark as it is. To change it, uphold the request.")
            )
