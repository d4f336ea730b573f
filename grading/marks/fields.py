"""What the forms that take points have in common."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from courses.models import Question
from courses.models.assignments import MAX_TEXT
from courses.pages.fields import PointsField, TextField
from courses.templatetags.pages import points as in_points


class PointsOutOf(PointsField):
    def __init__(self, question: Question, **options: Any) -> None:
        super().__init__(**options)
        self.most = question.points

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value is not None and not 0 <= value <= self.most:
            raise forms.ValidationError(gettext("Give from 0 to %(most)s.") % {"most": in_points(self.most)})


class PointsForm(forms.Form):
    comment = TextField(
        label=_("Comment"), max_length=MAX_TEXT, required=False, widget=forms.Textarea({"rows": 2})
    )

    def __init__(self, question: Question, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        label = gettext("Points out of %(points)s") % {"points": in_points(question.points)}
        self.fields = {"points": PointsOutOf(question, label=label)} | self.fields
