"""Sorting, filtering and searching a question's answers."""

import re
from collections.abc import Collection

from django import forms
from django.db.models import Case, Expression, F, Q, QuerySet, When
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from courses.models import Answer, Course, Question
from courses.models.people import sort_key
from grading.models import MarkKind
from grading.review.queue import SCORERS_ORDER

WRITTEN = ~Q(text="")
FILTERS = {
    "": (_("All answers"), Q()),
    "unmarked": (_("Unmarked"), WRITTEN & Q(mark=None)),
    "marked": (_("Marked"), Q(mark__isnull=False)),
    "flagged": (_("Flagged"), Q(mark=None, suggestion__flags__gt="", is_shown=True)),
    "failed": (_("Needs review"), Q(mark=None, suggestion__isnull=False, suggestion__credit=None)),
    "bulk": (_("Accepted in bulk"), Q(mark__kind=MarkKind.BULK)),
    "commented": (_("With a comment"), Q(mark__comment__gt="")),
    "blank": (_("Blank"), ~WRITTEN),
}
ORDERS: dict[str, F | Expression] = {
    "student": F("submission__enrolment__sort_name"),
    "answer": Lower("text"),
    "suggestion": Case(When(is_shown=True, then="suggestion__unaided_credit")),
    "sts": Case(When(is_shown=True, then="suggestion__sts")),
    "mark": F("mark__points"),
}


class TableForm(forms.Form):
    q = forms.CharField(label=_("Search"), required=False, max_length=200, widget=forms.SearchInput)
    show = forms.ChoiceField(
        label=_("Show"), required=False, choices=[(name, label) for name, (label, _q) in FILTERS.items()]
    )

    def answers(self, question: Question, course: Course, hidden: Collection[int] | None) -> QuerySet[Answer]:
        """Order and search betray no hidden name, nor a suggestion in `hidden` (None: all)."""
        self.is_valid()
        is_shown = Q(pk__isnull=True) if hidden is None else Q(pk__isnull=False) & ~Q(pk__in=hidden)
        answers = question.answers.current().annotate(is_shown=Case(When(is_shown, then=True), default=False))
        answers = answers.filter(FILTERS[self.cleaned_data.get("show", "")][1])
        if words := self.cleaned_data.get("q"):
            # SQLite's LIKE ignores case in ASCII only.
            found = Q(text__iregex=re.escape(words)) | Q(mark__comment__iregex=re.escape(words))
            if not course.hide_names:
                found |= Q(submission__enrolment__sort_name__contains=sort_key(words))
            answers = answers.filter(found)
        sort = self.data.get("sort", "")
        name = sort.removeprefix("-")
        if name not in ORDERS or (name == "student" and course.hide_names):
            return answers.order_by(*SCORERS_ORDER)
        order = ORDERS[name].asc if name == sort else ORDERS[name].desc
        return answers.order_by(order(nulls_last=True), "pk")
