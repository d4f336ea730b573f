"""An instructor's pages for a course's and an assignment's settings."""

from copy import copy

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from courses.access import INSTRUCTOR, Request, fetch
from courses.assignments.actions import assignments as actions
from courses.assignments.actions.course_settings import edit_course
from courses.assignments.forms.assignments import AssignmentForm, NewAssignmentForm
from courses.assignments.forms.courses import CourseSettingsForm
from courses.figures.forms import FigureForm
from courses.models import Assignment, Course


def course_settings(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR)
    form = CourseSettingsForm(request.POST or None, instance=copy(course))
    if form.is_valid():
        edit_course(form.instance, form.changed_data)
        messages.success(request, _("The settings are saved."))
        return redirect("course_settings", course_id)
    return render(request, "courses/assignments/course_settings.html", {"form": form})


def new_assignment(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR)
    form = NewAssignmentForm(request.POST or None)
    if form.is_valid():
        return redirect("new_question", actions.add_assignment(course, form.cleaned_data["title"]).pk)
    return render(request, "courses/assignments/new_assignment.html", {"form": form})


def assignment_settings(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    figure = FigureForm.sent_with(request)
    form = AssignmentForm(figure.add_to(request.POST, "instructions") or None, instance=copy(assignment))
    if figure.lets_save and form.is_valid():
        actions.edit_assignment(form.instance, form.changed_data)
        messages.success(request, _("The settings are saved."))
        return redirect("assignment_settings", assignment_id)
    context = {"assignment": assignment, "form": form, "figure": figure}
    return render(request, "courses/assignments/assignment_settings.html", context)
