"""Showing marks to students, and what they then see."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from courses.access import INSTRUCTOR, STUDENT, Request, fetch
from courses.answering.status import status_of
from courses.models import Assignment, Submission
from courses.pages.refusals import reporting_refusal
from courses.submissions.availability import anyone_still_open
from grading.marks.progress import progress_of
from grading.results.actions import release as actions
from grading.results.forms import ReleaseForm
from grading.results.totals import count_states, total_of
from grading.results.visible import takes_regrades, visible


def release(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    step = request.POST.get("step")
    form = ReleaseForm(request.POST if step in ("release", "window") else None)
    if step and not form.errors:
        with reporting_refusal(request):
            if step == "release":
                actions.release(assignment, form.cleaned_data["regrade_days"])
            elif step == "window":
                actions.set_window(assignment, form.cleaned_data["regrade_days"])
            elif step == "withdraw":
                actions.withdraw(assignment)
                messages.success(request, _("The release was withdrawn. Every mark is kept."))
            elif step == "show":
                actions.show_references(assignment, "despite_open" in request.POST)
            elif step == "hide":
                actions.hide_references(assignment)
        return redirect("release", assignment.pk)
    students = assignment.course.enrolments.students().order_by().only("pk", "course")
    context = {
        "assignment": assignment,
        "form": form,
        "states": count_states(assignment, students),
        "progress": progress_of([assignment])[0],
        "is_still_open": anyone_still_open(assignment),
        "takes_regrades": takes_regrades(assignment),
    }
    return render(request, "grading/results/release.html", context)


@require_safe
def results(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, STUDENT)
    status = status_of(assignment, request.enrolment)
    if not (assignment.has_opened(status.at) or status.handed_in_at or assignment.released_at):
        raise Http404
    submission = status.submission or Submission()
    submission.assignment = assignment
    is_shown = assignment.released_at or assignment.references_shown_at
    context = {
        "assignment": assignment,
        "status": status,
        "total": total_of(assignment, request.enrolment) if assignment.released_at else None,
        "results": visible(submission) if is_shown and status.has_finished else [],
        "takes_regrades": takes_regrades(assignment),
    }
    return render(request, "grading/results/results.html", context)
