"""A course's list of people."""

from copy import copy

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_GET, require_POST

from courses import mail
from courses.access import INSTRUCTOR, Request, fetch
from courses.actions import enrolments
from courses.actions.invitations import mail_invitations, reachable_by_mail, uninvited
from courses.actions.rosters import Enrolled, enrol_people
from courses.formats.messages import FormatError, Message
from courses.formats.rosters import read_pasted
from courses.forms.people import EnrolmentForm, PasteForm, PeopleFilter
from courses.models import Course, Enrolment, Role
from courses.views.paging import page_of
from courses.views.refusals import reporting_refusal
from courses.wording import translated

MAX_PROBLEMS = 20


@require_GET
def people(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR)
    form = PeopleFilter(request.GET, course)
    listed = form.people().select_related("user", "invitation__letter")
    context = {
        "students": course.enrolments.students().count(),
        "everyone": course.enrolments.count(),
        "form": form,
        "page": page_of(request, listed),
        "uninvited": uninvited(course.enrolments.active()).count(),
    }
    return render(request, "courses/people/list.html", context)


def add_people(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR)
    form = PasteForm(request.POST or None)
    if not mail.is_set_up():
        del form.fields["invite"]
    if form.is_valid():
        try:
            problems = _add(request, **form.cleaned_data)
        except FormatError as error:
            problems = [error.message]
        if not problems:
            return redirect("people", course.pk)
        form.add_error("people", ValidationError([translated(each) for each in problems[:MAX_PROBLEMS]]))
    return render(request, "courses/people/add.html", {"form": form})


@transaction.atomic
def _add(request: Request, people: str, role: str, invite: bool = False) -> list[Message]:
    """Add the lines that can be read, and say what is wrong with the rest."""
    pasted = read_pasted(people)
    result = enrol_people(request.course, pasted.people, role)
    if invite:
        mail_invitations(request.course, Enrolment.objects.filter(pk__in=[each.pk for each in result.added]))
    _report(request, result)
    return pasted.skipped


def _report(request: Request, result: Enrolled) -> None:
    added, known = len(result.added), len(set(result.enrolments)) - len(result.added)
    dropped = sum(1 for each in set(result.enrolments) if each.dropped_at)
    if added:
        text = ngettext("%(count)s person was added.", "%(count)s people were added.", added)
        messages.success(request, text % {"count": added})
    if known:
        text = ngettext("%(count)s was on the list already.", "%(count)s were on the list already.", known)
        messages.info(request, text % {"count": known})
    if dropped:
        messages.warning(request, _("People who were dropped stay dropped until you restore them."))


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
