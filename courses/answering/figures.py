"""A figure is served to its course's staff, and to a student who may read a text that shows it."""

from django.http import Http404, HttpResponse
from django.views.decorators.http import require_safe

from courses.access import STAFF, Request, own_enrolments
from courses.answering.status import status_of
from courses.models import Enrolment, Figure, Question
from courses.models.figures import figure_names, figure_names_of


def _may_see(enrolment: Enrolment, name: str) -> bool:
    if enrolment.role in STAFF:
        return True
    course = enrolment.course
    for assignment in course.assignments.filter(instructions__contains=name):
        if (
            name in figure_names(assignment.instructions)
            and status_of(assignment, enrolment).may_read_instructions
        ):
            return True
    questions = Question.objects.filter(assignment__course=course).select_related("assignment__course")
    for question in questions.filter(text__contains=name) | questions.filter(key__icontains=name):
        if name in figure_names_of(question) and status_of(question.assignment, enrolment).may_read_questions:
            return True
    return False


@require_safe
def figure(request: Request, name: str) -> HttpResponse:
    """Copies in several of the user's courses are the same image, so any of them will do."""
    enrolments = own_enrolments(request).filter(course__figures__name=name)
    for enrolment in enrolments.select_related("course"):
        if _may_see(enrolment, name):
            found = Figure.objects.get(course=enrolment.course_id, name=name)
            return HttpResponse(bytes(found.data), content_type=found.content_type)
    raise Http404
