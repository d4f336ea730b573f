"""Signs that a course's grades may have changed. They only make the next look come sooner."""

from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from courses.pages.middleware import View
from courses.signals import answers_changed
from grading.lti.syncing import request_grades, request_grades_for_questions


def after_staff_posts(get_response: View) -> View:
    """So that no action needs to know of the LMS, nor any that is added later."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        enrolment = getattr(request, "enrolment", None)
        if request.method == "POST" and enrolment and not enrolment.is_student and response.status_code < 400:
            transaction.on_commit(lambda: request_grades(enrolment.course_id), robust=True)
        return response

    return middleware


@receiver(answers_changed)
def after_hand_ins(question_ids: list[int], **signal: object) -> None:
    transaction.on_commit(lambda: request_grades_for_questions(question_ids), robust=True)
