"""Tells a student how their number is read. It uses no key, so it says nothing of what is right."""

from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from courses import keys
from courses.access import MEMBER, Request, fetch
from courses.models import Course
from courses.models.assignments import MAX_TEXT


def reading_in_words(text: str, language: str) -> str:
    if not text.strip():
        return ""
    # Isolated, so that right-to-left letters in a unit do not reorder the sentence.
    readings = [f"\u2068{reading}\u2069" for reading in keys.readings_of(text, language)]
    if not readings:
        return _("This cannot be read as a number. A person will mark it.")
    if len(readings) > 1:
        message = _("This may be %(one)s or %(other)s. A person will mark it.")
        return message % {"one": readings[0], "other": readings[1]}
    return _("Read as %(number)s") % {"number": readings[0]}


@require_POST  # so that no log of addresses holds an answer
@csrf_exempt  # it changes nothing
def read_number(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, MEMBER, only_reads=True)
    return JsonResponse(
        {"reading": reading_in_words(request.POST.get("text", "")[:MAX_TEXT], course.language)}
    )
