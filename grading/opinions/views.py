from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from courses.access import INSTRUCTOR, Request, fetch, require_admin
from courses.models import Answer, Assignment, Course, Question
from grading.marks.scope import Scope
from grading.opinions import actions, consent, usage
from grading.opinions.status import OpinionStatus
from grading.pipeline.status import is_refreshing


def course_model(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR)
    if request.method == "POST":
        try:
            _act(request, course)
        except ValidationError as error:
            messages.error(request, error.message)
        return redirect("language_model", course.pk)
    status, server = OpinionStatus.of(course), settings.CHAT_SERVER
    questions = Scope(course).questions
    context = {
        "server": server and {"url": server.url, "model": server.model},
        "destination": consent.destination(),
        "status": status,
        # The answers are counted when their question is scored, so just after switching on none wait yet.
        "is_busy": status.is_sending
        and (status.waiting or is_refreshing(questions.values_list("pk", flat=True))),
        "earlier": _count_earlier(course, status.is_sending),
        "usages": usage.today_and_in_all(course=course),
    }
    return render(request, "grading/opinions/course.html", context)


def _act(request: Request, course: Course) -> None:
    if "on" in request.POST:
        consent.switch_on(course, str(request.POST["on"]), sends_earlier="earlier" in request.POST)
        messages.success(request, _("The language model is on for this course."))
    elif "off" in request.POST:
        consent.switch_off(course)
        messages.success(request, _("The language model is off for this course."))
    elif "resume" in request.POST:
        actions.resume(course)
    elif "retry" in request.POST:
        actions.retry_failed(course)
        messages.success(request, _("They will be tried again."))


def _count_earlier(course: Course, is_sending: bool) -> int:
    """The answers whose students had no notice when they handed in, and that are not sent."""
    answers = Answer.objects.markable().filter(question__in=Scope(course).questions)
    if not is_sending:
        return answers.count()
    since = course.language_model_since
    return answers.filter(handed_in_at__lt=since).count() if since else 0


@require_POST
def pause(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    actions.pause(assignment.course)
    return redirect("finish_assignment", assignment.pk)


@require_safe
def draft(request: Request, question_id: int) -> HttpResponse:
    """The part of the rubric editor that waits for the model."""
    question = fetch(request, Question, question_id, INSTRUCTOR)
    if not request.htmx:
        return redirect("rubric", question.pk)
    return render(request, "grading/opinions/draft.html", {"question": question})


@require_POST
def test(request: Request) -> HttpResponse:
    require_admin(request)
    if settings.CHAT_SERVER:
        actions.request_test()
    return redirect(reverse("admin_status") + "#language-model")
