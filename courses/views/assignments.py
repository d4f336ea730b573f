"""An instructor's pages for a course's and an assignment's settings."""

from copy import copy

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from courses.access import INSTRUCTOR, Request, fetch
from courses.actions import assignments as actions
from courses.actions.course_settings import edit_course
from courses.availability import availability_of
from courses.forms.assignments import AssignmentForm, ExtendForm, NewAssignmentForm
from courses.forms.courses import CourseSettingsForm
from courses.models import Assignment, Course
from courses.progress import count_final


def course_settings(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR)
    form = CourseSettingsForm(request.POST or None, instance=copy(course))
    if form.is_valid():
        edit_course(form.instance, form.changed_data)
        messages.success(request, _("The settings are saved."))
        return redirect("course_settings", course_id)
    return render(request, "courses/authoring/course_settings.html", {"form": form})


def new_assignment(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR)
    form = NewAssignmentForm(request.POST or None)
    if form.is_valid():
        return redirect("new_question", actions.add_assignment(course, form.cleaned_data["title"]).pk)
    return render(request, "courses/authoring/new_assignment.html", {"form": form})


def assignment_settings(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    form = AssignmentForm(request.POST or None, instance=copy(assignment))
    if form.is_valid():
        actions.edit_assignment(form.instance, form.changed_data)
        messages.success(request, _("The settings are saved."))
        return redirect("assignment_settings", assignment_id)
    return render(
        request, "courses/authoring/assignment_settings.html", {"assignment": assignment, "form": form}
    )


@require_POST
def open_assignment(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    if not assignment.questions.exists():
        messages.error(request, _("Write a question before you open the assignment."))
        return redirect("new_question", assignment_id)
    actions.open_now(assignment)
    if availability_of(assignment).has_ended:
        messages.warning(request, _("The due time has passed. Extend the assignment to let students answer."))
    return redirect("submissions", assignment_id)


@require_POST
def close_assignment(request: Request, assignment_id: int) -> HttpResponse:
    actions.close_now(fetch(request, Assignment, assignment_id, INSTRUCTOR))
    messages.success(request, _("Closed. In a minute, saved drafts are handed in."))
    return redirect("submissions", assignment_id)


@require_POST
def extend_assignment(request: Request, assignment_id: int) -> HttpResponse:
    assignment, form = fetch(request, Assignment, assignment_id, INSTRUCTOR), ExtendForm(request.POST)
    if not form.is_valid():
        messages.error(request, str(form.errors["minutes"][0]))
    elif not availability_of(assignment).can_extend:
        messages.error(request, _("There is no deadline to extend."))
    else:
        actions.extend_for_everyone(assignment, form.cleaned_data["minutes"])
        messages.success(request, _who_has_more_time(assignment))
    return redirect("submissions", assignment_id)


def _who_has_more_time(assignment: Assignment) -> str:
    count = count_final(assignment)
    if not count:
        return _("Everyone has more time.")
    return ngettext(
        "Everyone has more time, except %(count)s student whose hand-in is final.",
        "Everyone has more time, except %(count)s students whose hand-ins are final.",
        count,
    ) % {"count": count}
