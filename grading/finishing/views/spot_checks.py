"""Marking a sample blind, and what it showed."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from courses.access import STAFF, Request, fetch
from courses.models import Assignment
from courses.pages.refusals import reporting_refusal
from grading.finishing.actions.spot_checks import end_check, judge, start_check
from grading.finishing.audit import SampleResult, finding_of
from grading.finishing.forms import BlindForm
from grading.marks.alike import mark_of
from grading.marks.blindness import VisibleSuggestions, check_may_see_mark
from grading.marks.content import MarkContent
from grading.models import SpotCheck


@require_POST
def start(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, STAFF)
    with reporting_refusal(request):
        return redirect("spot_check", start_check(assignment).pk)
    return redirect("finish_assignment", assignment.pk)


def spot_check(request: Request, check_id: int) -> HttpResponse:
    """Leads to the next answer of an open check, and shows the result of one that has ended."""
    check = fetch(request, SpotCheck, check_id, STAFF)
    if request.method == "POST":
        with reporting_refusal(request):
            end_check(check)
        return redirect("finish_assignment", check.assignment_id)
    if check.is_open:
        # A marker who joins another starts from the far end, so that they do not collide.
        marked = check.sample.filter(marker__isnull=False)
        first_marker = marked.order_by("place").values_list("marker", flat=True).first()
        return _to_next(check, from_the_end=first_marker not in (None, request.user.pk))
    errors = check.sample.exclude(verdict=SampleResult.AGREED)
    visible = VisibleSuggestions(request, errors.values_list("answer__question", flat=True))
    context = {
        "finding": finding_of(check),
        "errors": [
            (one, visible.hides(one.pk))
            for one in errors.select_related("answer__question").order_by("place")
            if one.pk not in visible.withheld_ids
        ],
    }
    return render(request, "grading/finishing/check_result.html", _frame(check) | context)


def mark_blind(request: Request, check_id: int, place: int) -> HttpResponse:
    check = fetch(request, SpotCheck, check_id, STAFF)
    drawn = check.sample.filter(place=place).select_related("answer__question").first()
    if drawn is None or not check.is_open:
        if request.method == "POST":
            messages.error(request, _("This spot check has ended."))
        return redirect("spot_check", check.pk)
    question = drawn.answer.question
    mark = mark_of(drawn.answer)
    own = MarkContent.of(mark) if mark and mark.decision == drawn.decision else None
    if own:
        check_may_see_mark(request, drawn.answer)
    data = request.POST if request.method == "POST" else None
    form = BlindForm(question, own, data)
    if form.is_valid():
        with reporting_refusal(request):
            if not judge(drawn, request.user, form.content()):
                messages.info(
                    request,
                    _("That answer was marked or revised meanwhile, so your mark counts only for the check."),
                )
        return redirect("spot_check", check.pk)
    context = {
        "drawn": drawn,
        "answer": drawn.answer,
        "sample": check.sample_size,
        "form": form,
        "done": check.sample.exclude(verdict="").count(),
        "previous": _previous(request, check, place),
    }
    return render(request, "grading/finishing/mark_blind.html", _frame(check) | context)


def _frame(check: SpotCheck) -> dict[str, object]:
    tab_url = reverse("finish_assignment", args=[check.assignment_id])
    return {"assignment": check.assignment, "check": check, "tab_url": tab_url}


def _to_next(check: SpotCheck, from_the_end: bool) -> HttpResponse:
    left = check.sample.filter(verdict="").order_by("-place" if from_the_end else "place")
    if drawn := left.first():
        return redirect("mark_blind", check.pk, drawn.place)
    # The last answers of the sample were erased, so all that remains is to end it.
    return redirect("finish_assignment", check.assignment_id)


def _previous(request: Request, check: SpotCheck, place: int) -> int | None:
    """The place of the answer that this marker marked last, to correct a slip."""
    own = check.sample.filter(marker=request.user, decision__isnull=False).exclude(place=place)
    return own.order_by("-answer__mark__made_at").values_list("place", flat=True).first()
