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
from courses.pages.refusals import reporting_refusal
from grading.marks.alike import mark_of
from grading.marks.notices import say_marked
from grading.marks.student_labels import label_of
from grading.models import Regrade
from grading.results.actions import regrades as actions
from grading.results.forms import AskForm, DecisionForm
from grading.results.visible import takes_regrades, visible


def ask_regrade(request: Request, answer_id: int) -> HttpResponse:
    answer = fetch(request, Answer, answer_id, STUDENT, is_current=True)
    if answer.submission.enrolment_id != request.enrolment.pk:
        raise Http404
    assignment = answer.question.assignment
    form = AskForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            actions.ask(answer, form.cleaned_data["reason"])
        except ValidationError as refusal:
            form.add_error(None, refusal)
        else:
            messages.success(request, _("Your request was sent."))
            return redirect("results", assignment.pk)
    result = next(result for result in visible(answer.submission) if result.answer_id == answer.pk)
    if not result.may_ask and not form.is_bound:
        return redirect("results", assignment.pk)
    context = {"assignment": assignment, "result": result, "form": form}
    return render(request, "grading/results/ask_regrade.html", context)


@require_safe
def regrades(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, STAFF)
    asked = Regrade.objects.current().filter(answer__question__assignment=assignment)
    asked = asked.select_related("answer__question", "answer__submission__enrolment")
    ordered = asked.order_by(F("decided_at").desc(nulls_first=True), "pk")
    page = page_of(request, ordered, 25)
    context = {
        "assignment": assignment,
        "page": page,
        "rows": [(one, label_of(one.answer.submission, request.course)) for one in page],
        "takes_regrades": takes_regrades(assignment),
    }
    return render(request, "grading/results/regrades.html", context)


def regrade(request: Request, assignment_id: int, regrade_id: int) -> HttpResponse:
    asked = fetch(request, Regrade, regrade_id, STAFF, answer__question__assignment=assignment_id)
    answer, mark = asked.answer, mark_of(asked.answer)
    initial = {"points": mark.points, "comment": mark.comment} if mark else {}
    seen = actions.version_of(answer)
    form = DecisionForm(
        asked, request.POST if request.method == "POST" else None, initial=initial | {"seen": seen}
    )
    if form.is_valid():
        try:
            if form.upholds:
                actions.uphold(asked, request.user, **form.cleaned_data)
            else:
                actions.decline(asked, request.user, form.cleaned_data["reply"], form.cleaned_data["seen"])
        except ValidationError as refusal:  # show the mark as it now is, and keep what was typed
            form.add_error(None, refusal)
            form.data = request.POST.dict() | {"seen": actions.version_of(asked.answer)}
            mark = mark_of(asked.answer)
        else:
            return redirect("regrade", assignment_id, asked.pk)
    others = [(had, mark_of(group[0]), len(group)) for had, group in actions.left_behind(asked).items()]
    context = {
        "assignment": answer.question.assignment,
        "regrade": asked,
        "label": label_of(answer.submission, request.course),
        "mark": mark,
        "form": form,
        "others": others,
        "seen": seen,
    }
    return render(request, "grading/results/regrade.html", context)


@require_POST
def extend_regrade(request: Request, assignment_id: int, regrade_id: int) -> HttpResponse:
    asked = fetch(request, Regrade, regrade_id, STAFF, answer__question__assignment=assignment_id)
    with reporting_refusal(request):
        count = actions.extend(asked, request.user, request.POST.getlist("had"), request.POST.get("seen", ""))
        say_marked(request, count)
    return redirect("regrade", assignment_id, asked.pk)
