from typing import NamedTuple

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import F
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from courses.access import STAFF, STUDENT, Request, fetch
from courses.models import Answer, Assignment
from courses.pages.paging import page_of
from grading.marks.alike import mark_of, spelling_in
from grading.marks.blindness import check_may_see_mark, withheld_in
from grading.marks.breakdown import breakdown_of
from grading.marks.content import MarkContent
from grading.marks.differences import Difference, difference_of
from grading.marks.notices import say_marked
from grading.marks.student_labels import label_of
from grading.marks.unread import count_unread
from grading.models import Mark, Regrade
from grading.results.actions import regrades as actions
from grading.results.answer_result import result_of
from grading.results.forms import ApplyToOthersForm, AskForm, DecisionForm
from grading.results.visible import takes_regrades, visible


class LeftBehind(NamedTuple):
    had: str
    mark: Mark | None
    size: int
    difference: Difference | None
    is_ticked: bool


def ask_regrade(request: Request, answer_id: int) -> HttpResponse:
    answer = fetch(request, Answer, answer_id, STUDENT, is_current=True)
    if answer.submission.enrolment_id != request.enrolment.pk:
        raise Http404
    assignment = answer.question.assignment
    result = next(result for result in visible(answer.submission) if result.answer_id == answer.pk)
    form = AskForm(result.appealable, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            actions.ask(answer, form.cleaned_data["reason"], form.cleaned_data.get("item"))
        except ValidationError as refusal:
            form.add_error(None, refusal)
        else:
            messages.success(request, _("Your request was sent."))
            return redirect("results", assignment.pk)
    if not result.may_ask and not form.is_bound:
        return redirect("results", assignment.pk)
    context = {"assignment": assignment, "result": result, "form": form}
    return render(request, "grading/results/ask_regrade.html", context)


@require_safe
def regrades(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, STAFF)
    asked = Regrade.objects.current().filter(answer__question__assignment=assignment)
    asked = asked.exclude(answer__in=withheld_in(request, assignment))
    asked = asked.select_related("item", "answer__question", "answer__mark", "answer__submission__enrolment")
    ordered = asked.order_by(F("decided_at").desc(nulls_first=True), "pk")
    page = page_of(request, ordered, 25)
    context = {
        "assignment": assignment,
        "page": page,
        "rows": [(one, label_of(one.answer.submission, request.course)) for one in page],
        "unread": count_unread(assignment),
        "takes_regrades": takes_regrades(assignment),
    }
    return render(request, "grading/results/regrades.html", context)


def regrade(request: Request, assignment_id: int, regrade_id: int) -> HttpResponse:
    asked = fetch(request, Regrade, regrade_id, STAFF, answer__question__assignment=assignment_id)
    check_may_see_mark(request, asked.answer)
    seen = actions.version_of(asked.answer)
    form = DecisionForm(asked, request.POST if request.method == "POST" else None, initial={"seen": seen})
    if form.is_valid():
        content, reply, shown = form.content(), form.cleaned_data["reply"], form.cleaned_data["seen"]
        try:
            if form.upholds and content:
                actions.uphold(asked, request.user, content, reply, shown)
            else:
                actions.decline(asked, request.user, content, reply, shown)
        except ValidationError as refusal:  # show the mark as it now is, and keep what was typed
            form.add_error(None, refusal)
            form.data = request.POST.copy()
            form.data["seen"] = actions.version_of(asked.answer)
        else:
            return redirect("regrade", assignment_id, asked.pk)
    return _regrade_page(request, asked, form, ApplyToOthersForm())


def _left_behind(asked: Regrade) -> list[LeftBehind]:
    answer, rows = asked.answer, []
    for had, group in actions.left_behind(asked).items():
        first, mark, difference = group[0], mark_of(group[0]), None
        is_ticked = not mark or mark.points < answer.mark.points
        if spelling_in(answer.question, first.text) != spelling_in(answer.question, answer.text):
            difference = difference_of(answer.question, first.text, answer.text)
            # With other points than this answer had, it was told apart from it.
            is_ticked = bool(is_ticked and mark and mark.points == asked.points_before)
        rows.append(LeftBehind(had, mark, len(group), difference, is_ticked))
    return rows


def _regrade_page(
    request: Request, asked: Regrade, form: DecisionForm, extend_form: ApplyToOthersForm
) -> HttpResponse:
    answer = asked.answer
    mark = mark_of(answer)
    lines = breakdown_of(form.rubric, MarkContent.of(mark)) if mark else []
    context = {
        "assignment": answer.question.assignment,
        "regrade": asked,
        "label": label_of(answer.submission, request.course),
        "mark": mark,
        "lines": lines,
        "comment": mark and (mark.marker_comment if lines else mark.comment),
        "result": result_of(answer),
        "extend_form": extend_form,
        "form": form,
        "others": _left_behind(asked),
        "seen": actions.version_of(answer),
    }
    return render(request, "grading/results/regrade.html", context)


@require_POST
def extend_regrade(request: Request, assignment_id: int, regrade_id: int) -> HttpResponse:
    asked = fetch(request, Regrade, regrade_id, STAFF, answer__question__assignment=assignment_id)
    check_may_see_mark(request, asked.answer)
    form = ApplyToOthersForm(request.POST)
    if form.is_valid():
        chosen, seen = request.POST.getlist("had"), request.POST.get("seen", "")
        try:
            count = actions.extend(asked, request.user, chosen, form.cleaned_data["comment"], seen)
        except ValidationError as refusal:
            form.add_error(None, refusal)
        else:
            say_marked(request, count)
            return redirect("regrade", assignment_id, asked.pk)
    decision_form = DecisionForm(asked, initial={"seen": actions.version_of(asked.answer)})
    return _regrade_page(request, asked, decision_form, form)
