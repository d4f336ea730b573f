"""The views that send a file."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.formats import get_format
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from courses.access import INSTRUCTOR, Request, fetch
from courses.formats.messages import FormatError
from courses.formats.table import SEMICOLON_CSV
from courses.models import Assignment, Course
from courses.pages.wording import translated
from grading.marks.blindness import check_may_see_marks
from grading.transfer import exports

_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def file_name(name: str, kind: str) -> str:
    name = " ".join(
        "".join(letter if letter.isalnum() or letter in "-()" else " " for letter in name).split()
    )
    return f"{name[:150]}.{kind}"


def csv_kind() -> str:
    """Where the comma is the decimal mark, a spreadsheet program expects semicolons."""
    return SEMICOLON_CSV if get_format("DECIMAL_SEPARATOR") == "," else "csv"


def download(data: bytes, name: str, kind: str) -> HttpResponse:
    disposition = content_disposition_header(True, file_name(name, kind)) or ""
    return HttpResponse(data, _TYPES[kind], headers={"Content-Disposition": disposition})


def _table(request: Request, name: str, write: Callable[[str], bytes]) -> HttpResponse:
    try:
        if request.GET.get("format") == "xlsx":
            return download(write("xlsx"), name, "xlsx")
        return download(write(csv_kind()), name, "csv")
    except FormatError as error:
        messages.error(request, translated(error.message))
        return redirect("transfer", request.course.pk)


@require_safe
def gradebook(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR)
    check_may_see_marks(request, course)
    return _table(request, f"{course} - " + _("Gradebook"), partial(exports.gradebook, course))


@require_safe
def course_answers(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR)
    check_may_see_marks(request, course)
    return _table(
        request,
        f"{course} - " + _("Answers"),
        partial(exports.answers, request, list(course.assignments.all())),
    )


@require_safe
def answers(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    check_may_see_marks(request, assignment)
    return _table(request, f"{assignment} - " + _("Answers"), partial(exports.answers, request, [assignment]))


@require_safe
def questions(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    return _table(request, f"{assignment} - " + _("Questions"), partial(exports.questions, assignment))
