"""An instructor's two choices: the course, and the assignment. Each gives a page until it is made."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from courses.assignments.actions.assignments import add_assignment
from courses.assignments.forms.assignments import NewAssignmentForm
from courses.assignments.forms.courses import CourseForm
from courses.models import Assignment, Course
from grading.lti.entering.steps import ask, data_for
from grading.lti.launches.identities import connect
from grading.lti.launches.launch import Launch
from grading.lti.linking import courses
from grading.lti.linking.forms import AccountCodeForm, LinkTargetForm
from grading.models import LmsCourse


def choose_course(request: HttpRequest, launch: Launch) -> LmsCourse | HttpResponse:
    context: dict[str, Any] = {}
    code = AccountCodeForm(data_for(request, "code"))
    try:
        if code.is_valid():
            connect(launch, code.cleaned_data["code"])
            context["connected"] = code.cleaned_data["code"]
    except ValidationError as refusal:
        code.add_error("code", refusal)
    copyable, linkable = courses.copyable_courses(launch), courses.linkable_courses(launch)
    original = copyable.filter(lms_course__activities__key=launch.activity_key).first()
    new = CourseForm(data_for(request, "new"), initial={"title": launch.course_title})
    existing = LinkTargetForm(data_for(request, "link"), among=linkable, label=_("Course"), prefix="link")
    copy = LinkTargetForm(
        data_for(request, "copy"),
        among=copyable,
        label=_("Course to copy"),
        prefix="copy",
        initial={"chosen": original},
    )
    try:
        if new.is_valid():
            courses.link_new_course(launch, new.instance)
        elif existing.is_valid():
            courses.link_existing(launch, existing.cleaned_data["chosen"])
        elif copy.is_valid():
            courses.link_copy(launch, copy.cleaned_data["chosen"])
    except ValidationError as refusal:
        raise launch.refusal(refusal.messages[0]) from None
    context |= {"new": new, "existing": existing, "copy": copy, "code": code, "original": original}
    return launch.lms_courses.first() or ask(request, launch, "choose_course", context)


def choose_assignment(request: HttpRequest, launch: Launch, course: Course) -> Assignment | HttpResponse:
    assignments = course.assignments.order_by("-pk")
    existing = LinkTargetForm(data_for(request, "assignment"), among=assignments, label=_("Assignment"))
    new = NewAssignmentForm(data_for(request, "new_assignment"))
    new.fields["title"].widget.attrs["autofocus"] = not assignments  # or the frame scrolls past the list
    if existing.is_valid():
        return existing.cleaned_data["chosen"]
    if new.is_valid():
        return add_assignment(course, new.cleaned_data["title"])
    return ask(request, launch, "choose_assignment", {"course": course, "existing": existing, "new": new})
