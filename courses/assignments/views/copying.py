"""Copying assignments and courses to a new term."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from courses.access import INSTRUCTOR, Request, extend_limit, fetch, own_enrolments
from courses.assignments.actions import copies
from courses.assignments.forms.assignments import CopyAssignmentForm
from courses.assignments.forms.courses import CopyCourseForm
from courses.models import Assignment, Course, Role


def copy_assignment(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR, only_reads=True)
    taught = own_enrolments(request).filter(role=Role.INSTRUCTOR)
    courses = Course.objects.filter(pk__in=taught.values("course"), archived_at=None).order_by("-pk")
    if not courses:
        messages.info(request, _("You teach no current course, so copy this one to a new term."))
        return redirect("copy_course", assignment.course_id)
    initial = {"title": assignment.title, "course": assignment.course_id}
    form = CopyAssignmentForm(request.POST or None, courses=courses, initial=initial)
    if form.is_valid():
        made = copies.copy_assignment(assignment, **form.cleaned_data)
        messages.success(request, _("This is the copy. Students see nothing until you open it."))
        return redirect("assignment_settings", made.pk)
    return render(request, "courses/assignments/copy.html", {"assignment": assignment, "form": form})


def copy_course(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR, only_reads=True)
    form = CopyCourseForm(request.POST or None, initial={"title": course.title})
    if form.is_valid():
        made = copies.copy_course(course, instructor=request.enrolment, **form.cleaned_data)
        extend_limit(request, made)
        messages.success(request, _("This is the copy. Students see nothing until you open it."))
        return redirect("course", made.pk)
    return render(request, "courses/assignments/copy.html", {"form": form})
