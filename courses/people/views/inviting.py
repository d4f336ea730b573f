"""Giving people a way in: invitations by email, links to hand out, and printed slips."""

from django.conf import settings
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from courses.access import INSTRUCTOR, Request, fetch
from courses.accounts import mail
from courses.accounts.links import absolute
from courses.models import Course, Enrolment, Role
from courses.pages.refusals import reporting_refusal
from courses.people.actions.enrolments import slip_accounts
from courses.people.actions.invitations import mail_invitations, make_links, reachable_by_mail, uninvited
from courses.people.actions.slips import issue_slips
from courses.people.forms import PeopleFilter


def invite_people(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR)
    form = PeopleFilter(request.GET, course)
    people = form.people()
    groups = {
        "new": uninvited(people),
        "waiting": people.filter(user=None),
        "slips": people.filter(user__in=slip_accounts(course)),
    }
    if request.method == "POST":
        chosen = groups.get(request.POST.get("group", ""), people.none())
        return give_access(request, course, chosen) or redirect("people", course.pk)
    context = {name: group.count() for name, group in groups.items()} | {
        "form": form,
        "has_mail": mail.is_set_up(),
        "is_only_on_this_machine": settings.ADDRESS.is_this_machine,
        "new_with_address": reachable_by_mail(groups["new"]).count(),
        "new_students": groups["new"].filter(role=Role.STUDENT).count(),
    }
    return render(request, "courses/people/invite.html", context)


@require_POST
def invite_person(request: Request, enrolment_id: int) -> HttpResponse:
    enrolment = fetch(request, Enrolment, enrolment_id, INSTRUCTOR)
    page = give_access(request, request.course, request.course.enrolments.filter(pk=enrolment.pk))
    return page or redirect("person", enrolment.course_id, enrolment.pk)


def give_access(request: Request, course: Course, people: QuerySet[Enrolment]) -> HttpResponse | None:
    """The page of links or slips, which can be shown only this once; or None, with a message."""
    with reporting_refusal(request):
        way = request.POST.get("way")
        if way == "slip" and (slips := issue_slips(course, people)):
            context = {
                "slips": slips,
                "site": absolute(request, "/"),
                "left": people.filter(user=None, role=Role.STUDENT).count(),
            }
            return render(request, "courses/people/slips.html", context)
        if way == "link" and (links := links_for(request, course, people)):
            return render(request, "courses/people/links.html", {"links": links})
        if way == "mail" and mail.is_set_up() and (count := mail_invitations(course, people)):
            text = ngettext(
                "%(count)s invitation is on its way.", "%(count)s invitations are on their way.", count
            )
            messages.success(request, text % {"count": count})
        else:
            messages.info(request, _("No one on this list needs that."))
    return None


def links_for(request: Request, course: Course, people: QuerySet[Enrolment]) -> list[tuple[Enrolment, str]]:
    return [(enrolment, absolute(request, path)) for enrolment, path in make_links(course, people)]
