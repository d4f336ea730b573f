"""The pages about links that are reached from inside Shortmark."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from courses.access import INSTRUCTOR, Request, fetch, require_full_session
from courses.models import Course
from grading.lti.linking.codes import new_code
from grading.models import LmsCourse


def account_code(request: Request) -> HttpResponse:
    if request.method == "POST":
        require_full_session(request)
        return render(request, "grading/lti/code.html", {"code": new_code(request.user)})
    return render(request, "grading/lti/code.html")


def course_link(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR)
    links = LmsCourse.objects.filter(course=course).select_related("platform")
    if request.method == "POST":
        links.delete()
        messages.success(request, _("The course is no longer linked."))
        return redirect("lti_course", course.pk)
    linked = course.assignments.filter(lms_activities__isnull=False).distinct()
    return render(request, "grading/lti/course.html", {"link": links.first(), "assignments": linked})
