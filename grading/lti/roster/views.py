import re

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from courses.access import INSTRUCTOR, Request, fetch
from courses.models import Course
from courses.pages.paging import page_of
from courses.pages.refusals import reporting_refusal
from grading.lti.roster import actions
from grading.lti.roster.matching import EnrolmentIndex
from grading.lti.syncing import explain
from grading.models import LmsCourse, RosterSync

QUESTIONS_SHOWN = 50
LEAVERS_SHOWN = 20


def roster(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR)
    lms_course = get_object_or_404(LmsCourse.objects.select_related("platform"), course=course)
    lms_course.course = course
    if request.method == "POST":
        with reporting_refusal(request):
            _act(request, lms_course)
        return redirect("lms_roster", course.pk)
    sync = RosterSync.objects.filter(lms_course=lms_course).first()
    changes = lms_course.members.exclude(change="").exclude(enrolment=None).select_related("enrolment")
    page = page_of(request, changes.order_by("-changed_at", "enrolment__sort_name", "pk"))
    leavers = actions.leavers_of(lms_course).filter(enrolment__isnull=False)
    context = {
        "lms_course": lms_course,
        "sync": sync,
        "is_busy": not course.archived_at and (not sync or sync.is_under_way),
        "problem": sync and explain(sync.failure),
        "page": page,
        "changes": [(each, course.label_of(each.enrolment)) for each in page],
        "leavers": leavers.select_related("enrolment").order_by("enrolment__sort_name")[:LEAVERS_SHOWN],
        "leaver_count": leavers.count(),
        "has_student_leavers": leavers.filter(enrolment__in=course.enrolments.students()).exists(),
        "unlisted_count": course.enrolments.students().filter(lms_member=None).count(),
    }
    return render(request, "grading/lti/roster/roster.html", context | _questions(lms_course))


def _questions(lms_course: LmsCourse) -> dict[str, object]:
    waiting = list(lms_course.members.filter(enrolment=None).order_by("name", "pk"))
    if not waiting:
        return {}
    index = EnrolmentIndex(lms_course)
    matches = index.match(waiting, QUESTIONS_SHOWN)
    return {
        "questions": [(member, matches[member.subject]) for member in waiting[:QUESTIONS_SHOWN]],
        "question_count": len(waiting),
        "index": index,
    }


def _act(request: Request, lms_course: LmsCourse) -> None:
    step = request.POST.get("step")
    if step == "sync":
        actions.request_sync(lms_course)
    elif step == "drop":
        actions.drop_students_who_left(lms_course)
        messages.success(request, _("They were dropped. Their work is kept."))
    elif step == "settle":
        fields = [re.fullmatch(r"member-([0-9]{1,18})", name) for name in request.POST]
        actions.settle(lms_course, {int(field[1]): request.POST[field[0]] for field in fields if field})
        messages.success(request, _("Your choices were saved."))
