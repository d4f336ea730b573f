"""Sorting, filtering and searching a question's answers."""

import re

from django import forms
from django.db.models import Exists, Expression, F, OuterRef, Q, QuerySet
from django.db.models.functions import Lower
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from courses.models import Answer, Course, Question, Role
from courses.models.people import sort_key
from grading.marks.blindness import VisibleSuggestions, among
from grading.models import JUDGED_KINDS, MarkKind
from grading.review.queue import SCORERS_ORDER

AWAITS_MARK = Q(needs_mark=True, mark=None)
FILTERS = {
    "": (_("All answers"), Q()),
    "unmarked": (_("Unmarked"), AWAITS_MARK),
    "marked": (_("Marked"), Q(mark__isnull=False)),
    "flagged": (_("Flagged"), AWAITS_MARK & Q(visible__flags__gt="")),
    "failed": (_("Needs review"), AWAITS_MARK & Q(visible__method__isnull=False, visible__credit=None)),
    "bulk": (_("Accepted in bulk"), Q(mark__kind=MarkKind.BULK)),
    "commented": (_("With a comment"), Q(visible_comment__gt="")),
    "blank": (_("Blank"), Q(text="")),
}
ORDERS: dict[str, F | Expression] = {
    "student": F("submission__enrolment__sort_name"),
    "answer": Lower("text"),
    "suggestion": F("visible__unaided_mark"),
    "sts": F("visible__sts"),
    "mark": F("visible_points"),
}
LIKENESS = "likeness"
SORT_LABELS = {
    "": _("Need of reading"),
    LIKENESS: _("Similar answers together"),
    "-suggestion": _("Highest suggestion"),
    "suggestion": _("Lowest suggestion"),
    "-mark": _("Highest mark"),
    "mark": _("Lowest mark"),
    "-sts": _("Highest STS"),
    "sts": _("Lowest STS"),
    "answer": _("Answer, A to Z"),
    "-answer": _("Answer, Z to A"),
    "student": _("Student, A to Z"),
    "-student": _("Student, Z to A"),
}


def with_needs_mark(answers: QuerySet[Answer]) -> QuerySet[Answer]:
    """Adds `needs_mark`: whether results wait for a mark on this answer."""
    return answers.annotate(needs_mark=Exists(Answer.objects.needing_marks().filter(pk=OuterRef("pk"))))


class TableForm(forms.Form):
    q = forms.CharField(label=_("Search"), required=False, max_length=200, widget=forms.SearchInput)
    show = forms.ChoiceField(
        label=_("Show"), required=False, choices=[(name, label) for name, (label, _q) in FILTERS.items()]
    )

    def __init__(self, course: Course, data: QueryDict) -> None:
        super().__init__(data)
        self.course = course
        sorts = [pair for pair in SORT_LABELS.items() if not (course.hide_names and "student" in pair[0])]
        people = course.enrolments.exclude(role=Role.STUDENT).exclude(user=None)
        markers = [(str(one.user_id), one) for one in people]
        if len(markers) > 1:
            choices = [("", _("Anyone")), *((pk, one.label) for pk, one in markers)]
            self.fields["marker"] = forms.ChoiceField(label=_("Marked by"), required=False, choices=choices)
        self.fields["sort"] = forms.ChoiceField(label=_("Sort by"), required=False, choices=sorts)

    @property
    def chosen(self) -> dict[str, str]:
        """The valid choices that are not the defaults."""
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}

    def answers(self, question: Question, visible: VisibleSuggestions) -> QuerySet[Answer]:
        """Order and search betray no hidden name or suggestion."""
        chosen = self.chosen
        answers = visible.join(
            with_needs_mark(question.answers.current().exclude(among(visible.withheld_ids)))
        )
        answers = answers.alias(
            visible_points=visible.of_mark("points"), visible_comment=visible.of_mark("comment")
        )
        answers = answers.filter(FILTERS[chosen.get("show", "")][1])
        if marker := chosen.get("marker"):
            answers = answers.filter(mark__marker=marker, mark__kind__in=JUDGED_KINDS)
        if words := chosen.get("q"):
            # SQLite's LIKE ignores case in ASCII only.
            found = Q(text__iregex=re.escape(words)) | Q(visible_comment__iregex=re.escape(words))
            if not self.course.hide_names:
                found |= Q(submission__enrolment__sort_name__contains=sort_key(words))
            answers = answers.filter(found)
        sort = chosen.get("sort", "")
        name = sort.removeprefix("-")
        if sort == LIKENESS:
            return answers.order_by("pk")  # `likeness` orders the rows, starting from the first
        if name not in ORDERS:
            return answers.order_by(*SCORERS_ORDER)
        order = ORDERS[name].asc if name == sort else ORDERS[name].desc
        return answers.order_by(order(nulls_last=True), "pk")
