"""Showing marks to students, and what they then see."""

from collections import Counter

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from courses.access import INSTRUCTOR, STUDENT, Request, fetch
from courses.answering.status import status_of
from courses.models import Answer, Assignment, Question, Submission
from courses.models.assignments import Kind
from courses.pages.refusals import reporting_refusal
from courses.submissions.availability import anyone_still_open
from courses.templatetags.pages import points
from grading.finishing.unexplained import unexplained_ids
from grading.marks.blindness import withheld_in
from grading.marks.progress import progress_of
from grading.marks.student_labels import label_of
from grading.marks.unread import count_unread
from grading.results.actions import release as actions
from grading.results.changes import results_shown
from grading.results.feedback import reveals_solutions
from grading.results.forms import PassMarkForm, ReleaseForm
from grading.results.maximum import usual_maximum
from grading.results.pass_mark import NearPassMark, near_pass_mark, pass_points
from grading.results.totals import TotalState, class_totals, total_of
from grading.results.visible import takes_regrades, visible

NEAREST_LISTED = 20


def release(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    if assignment.is_practice:
        return redirect("practice_overview", assignment.pk)
    step = request.POST.get("step")
    form = ReleaseForm(request.POST if step in ("release", "window") else None)
    pass_form = PassMarkForm(request.POST if step == "pass_mark" else None)
    if step and not form.errors and not pass_form.errors:
        with reporting_refusal(request):
            if step == "release":
                actions.release(assignment, form.cleaned_data["regrade_days"])
            elif step == "window":
                actions.set_window(assignment, form.cleaned_data["regrade_days"])
            elif step == "pass_mark":
                actions.set_pass_mark(assignment, pass_form.cleaned_data["pass_percent"])
            elif step == "withdraw":
                actions.withdraw(assignment)
                messages.success(request, _("The release was withdrawn. Every mark is kept."))
            elif step == "show":
                actions.show_references(assignment, "despite_open" in request.POST)
            elif step == "hide":
                actions.hide_references(assignment)
        return redirect("release", assignment.pk)
    totals, unread, near = class_totals(assignment), count_unread(assignment), []
    states = [total.state for total in totals.values()]
    unmarked = _count_unmarked(assignment) if TotalState.UNMARKED in states else {}
    if assignment.pass_percent is not None:
        pass_form.initial["pass_percent"] = points(assignment.pass_percent)
        if not withheld_in(request, assignment):  # or their totals would give marks away
            near = near_pass_mark(assignment, totals)
    context = {
        "assignment": assignment,
        "form": form,
        "states": Counter(state.value for state in states),
        "unread": unread,
        "unexplained": len(unexplained_ids(assignment)) if unread else 0,
        "exact_questions": assignment.questions.needing_marks().filter(kind=Kind.EXACT),
        "pass_form": pass_form,
        "unmarked": unmarked,
        "unmarked_count": sum(unmarked.values()),
        "is_still_open": anyone_still_open(assignment),
        "reveals_solutions": reveals_solutions(assignment),
        "takes_regrades": takes_regrades(assignment),
    }
    return render(request, "grading/results/release.html", context | _pass_mark_context(assignment, near))


def _count_unmarked(assignment: Assignment) -> dict[Question, int]:
    return {one.question: one.left for one in progress_of([assignment])[0].questions if one.left}


def _pass_mark_context(assignment: Assignment, near: list[NearPassMark]) -> dict[str, object]:
    if assignment.pass_percent is None:
        return {}
    out_of, listed = usual_maximum(assignment), near[:NEAREST_LISTED]
    submissions = Submission.objects.filter(pk__in=[one.submission_id for one in listed])
    labels = {one.pk: label_of(one, assignment.course) for one in submissions.select_related("enrolment")}
    return {
        "out_of": out_of,
        "pass_points": pass_points(assignment, out_of),
        "near_count": len(near),
        "near_answer_count": sum(len(one.question_ids) for one in near),
        "nearest": [(labels.get(one.submission_id), one) for one in listed],
    }


@require_safe
def read_near_pass_mark(request: Request, assignment_id: int) -> HttpResponse:
    """Opens the next such answer. Saving its mark comes back here, and may have settled that student."""
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    if near := near_pass_mark(assignment, class_totals(assignment)):
        theirs = Answer.objects.filter(submission=near[0].submission_id, is_current=True)
        answer = theirs.get(question=near[0].question_ids[0])
        return redirect(reverse("answer", args=[answer.pk], query={"next": request.path}))
    return redirect("release", assignment.pk)


@require_safe
def results(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, STUDENT)
    if assignment.is_practice:
        return redirect("practice", assignment.pk)
    status = status_of(assignment, request.enrolment)
    if not (assignment.has_opened(status.at) or status.handed_in_at or assignment.released_at):
        raise Http404
    submission = status.submission or Submission()
    submission.assignment = assignment
    total = total_of(assignment, request.enrolment) if assignment.released_at else None
    if total:
        results_shown.send(None, assignment=assignment, student=request.enrolment, total=total)
    is_shown = assignment.released_at or assignment.references_shown_at
    context = {
        "assignment": assignment,
        "status": status,
        "total": total,
        "results": visible(submission) if is_shown and status.has_finished else [],
        "takes_regrades": takes_regrades(assignment),
    }
    return render(request, "grading/results/results.html", context)
