"""A course's list of people."""

from copy import copy

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from courses.access import INSTRUCTOR, Request, fetch
from courses.accounts import mail
from courses.models import Course, Enrolment, Role
from courses.pages.paging import page_of
from courses.pages.refusals import reporting_refusal
from courses.people.actions import enrolments
from courses.people.actions.invitations import reachable_by_mail, uninvited
from courses.people.forms import EnrolmentForm, PeopleFilter


@require_GET
def people(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR)
    form = PeopleFilter(request.GET, course)
    listed = form.people().select_related("user", "invitation__queued_email")
    context = {
        "students": course.enrolments.students().count(),
        "everyone": course.enrolments.count(),
        "form": form,
        "page": page_of(request, listed),
        "uninvited": uninvited(course.enrolments.active()).count(),
    }
    return render(request, "courses/people/list.html", context)


def person(request: Request, course_id: int, enrolment_id: int) -> HttpResponse:
    enrolment = fetch(request, Enrolment, enrolment_id, INSTRUCTOR, course=course_id)
    form = EnrolmentForm(request.POST or None, instance=copy(enrolment))
    with reporting_refusal(request):
        if form.is_valid():
            enrolments.edit_enrolment(enrolment, **form.cleaned_data)
            return _after_change(request, enrolment, _("Saved."))
    context = {
        "person": enrolment,
        "form": form,
        "has_mail": mail.is_set_up(),
        "is_reachable": reachable_by_mail(Enrolment.objects.filter(pk=enrolment.pk)).exists(),
        "has_slip": enrolments.slip_accounts(request.course).filter(enrolments=enrolment).exists(),
    }
    return render(request, "courses/people/person.html", context)


@require_POST
def drop_person(request: Request, enrolment_id: int) -> HttpResponse:
    enrolment = fetch(request, Enrolment, enrolment_id, INSTRUCTOR)
    with reporting_refusal(request):
        enrolments.drop(enrolment)
        return _after_change(request, enrolment, _("%(name)s is dropped. Their work is kept."))
    return redirect("person", enrolment.course_id, enrolment.pk)


@require_POST
def restore_person(request: Request, enrolment_id: int) -> HttpResponse:
    enrolment = fetch(request, Enrolment, enrolment_id, INSTRUCTOR)
    enrolments.restore(enrolment)
    return _after_change(request, enrolment, _("%(name)s is back in the course."))


@require_POST
def detach_person(request: Request, enrolment_id: int) -> HttpResponse:
    enrolment = fetch(request, Enrolment, enrolment_id, INSTRUCTOR)
    with reporting_refusal(request):
        enrolments.detach(enrolment)
        return _after_change(request, enrolment, _("%(name)s has no account in this course now."))
    return redirect("person", enrolment.course_id, enrolment.pk)


def _after_change(request: Request, enrolment: Enrolment, message: str) -> HttpResponse:
    """Back to the person's page, unless the instructor has just given up their own place."""
    messages.success(request, message % {"name": enrolment.label})
    if request.course.enrolments.active().filter(user=request.user, role=Role.INSTRUCTOR).exists():
        return redirect("person", enrolment.course_id, enrolment.pk)
    return redirect("home")
