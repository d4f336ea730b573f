from collections import Counter

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from courses.access import INSTRUCTOR, STUDENT, Request, fetch
from courses.deadlines import anyone_still_open
from courses.models import Answer, Assignment, Course, Submission
from courses.models.people import sort_key
from courses.standing import standing_of
from grading.actions import release as actions
from grading.forms.release import ReleaseForm
from grading.results.totals import State, course_total, total_of, totals
from grading.results.visible import takes_regrades, visible
from grading.scope import Scope
from grading.views.results.notices import refusals_shown

STUDENTS_ON_A_PAGE = 50


def release(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    step = request.POST.get("step")
    form = ReleaseForm(request.POST if step in ("release", "window") else None)
    if step and not form.errors:
        with refusals_shown(request):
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
    questions = Scope.of(assignment).questions
    answers = Answer.objects.written().filter(question__in=questions, mark=None, submission__excused=False)
    unmarked = dict(answers.values_list("question").annotate(Count("pk")))
    students = assignment.course.enrolments.students().order_by().only("pk", "course")
    context = {
        "assignment": assignment,
        "form": form,
        "states": Counter(total.state.value for total in totals([assignment], students).values()),
        "unmarked": [(question, unmarked[question.pk]) for question in questions if question.pk in unmarked],
        "unmarked_count": sum(unmarked.values()),
        "is_still_open": anyone_still_open(assignment),
        "takes_regrades": takes_regrades(assignment),
    }
    return render(request, "grading/results/release.html", context)


@require_safe
def results(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, STUDENT)
    standing = standing_of(assignment, request.enrolment)
    if not (assignment.has_opened(standing.at) or standing.handed_in_at or assignment.released_at):
        raise Http404
    submission = standing.submission or Submission()
    submission.assignment = assignment
    is_shown = assignment.released_at or assignment.references_shown_at
    # Someone who can still answer reads neither the references nor a timed assignment's questions here.
    may_read = standing.handed_in_at or (assignment.has_opened(standing.at) and not standing.may_write)
    context = {
        "assignment": assignment,
        "standing": standing,
        "total": total_of(assignment, request.enrolment) if assignment.released_at else None,
        "results": visible(submission) if is_shown and may_read else [],
        "takes_regrades": takes_regrades(assignment),
    }
    return render(request, "grading/results/results.html", context)


@require_safe
def gradebook(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR)
    students = course.enrolments.students()
    if search := sort_key(request.GET.get("q", "").strip()):
        students = students.filter(sort_name__contains=search)
    page = Paginator(students, STUDENTS_ON_A_PAGE).get_page(request.GET.get("page"))
    assignments = list(course.assignments.all())
    found = totals(assignments, page)
    rows = []
    for student in page:
        own = [found[student.pk, assignment.pk] for assignment in assignments]
        is_partial = any(total.state == State.UNMARKED for total in own)
        rows.append((student, own, *course_total(zip(assignments, own, strict=True)), is_partial))
    columns = list(zip(assignments, rows[0][1], strict=True)) if rows else []
    context = {"page": page, "rows": rows, "columns": columns, "search": search}
    return render(request, "grading/results/gradebook.html", context)
