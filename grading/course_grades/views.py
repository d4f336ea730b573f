from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from courses.access import INSTRUCTOR, STUDENT, Request, fetch
from courses.models import Course
from courses.models.people import sort_key
from courses.pages.paging import page_of
from grading.course_grades.actions import save_scheme
from grading.course_grades.forms import SchemeForm
from grading.course_grades.gradebook import Gradebook
from grading.course_grades.rows import rows_of
from grading.course_grades.scheme import Scheme
from grading.marks.blindness import check_may_see_marks
from grading.results.totals import totals


@require_safe
def gradebook(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR)
    check_may_see_marks(request, course)
    students, scheme = course.enrolments.students().values_list("pk", flat=True), Scheme.of(course)
    book, sort = Gradebook(scheme, list(students)), request.GET.get("sort", "name")
    listed = book.sorted_by(sort.removeprefix("-"), descending=sort.startswith("-"))
    if search := sort_key(request.GET.get("q", "").strip()):
        found = set(students.filter(sort_name__contains=search))
        listed = [pk for pk in listed if pk in found]
    page = page_of(request, listed)
    context = {
        "scheme": scheme,
        "page": page,
        "rows": rows_of(course, book, list(page)),
        "columns": [
            (each, f"assignment-{each.pk}", book.columns[place].out_of, book.assignment_mean(place))
            for place, each in enumerate(scheme.assignments)
        ],
        "parts": [
            (part, f"part-{number}", book.part_mean(number))
            for number, part in enumerate(scheme.parts if scheme.categories else [])
        ],
        "mean": book.course_mean(),
        "has_unreleased": not all(each.released_at for each in scheme.assignments),
        "search": search,
        "sort": sort,
    }
    return render(request, "grading/course_grades/gradebook.html", context)


def categories(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR)
    scheme = Scheme.of(course)
    form = SchemeForm(scheme, request.POST or None)
    if form.is_valid():
        try:
            save_scheme(course, form)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            messages.success(request, _("The categories are saved."))
            return redirect("grade_categories", course.pk)
    return render(request, "grading/course_grades/categories.html", {"form": form, "scheme": scheme})


@require_safe
def own_grade(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, STUDENT)
    scheme = Scheme.of(course).for_students()
    found = totals(scheme.assignments, [request.enrolment])
    own = [found[request.enrolment.pk, each.pk] for each in scheme.assignments]
    grade = scheme.grade_of(own)
    dropped = {score.place for part in grade.parts for score in part.dropped}
    parts = [
        (part, part_grade, [(scheme.assignments[at], own[at], at in dropped) for at in part.places])
        for part, part_grade in zip(scheme.parts, grade.parts, strict=True)
    ]
    context = {"scheme": scheme, "percent": grade.percent, "parts": parts}
    return render(request, "grading/course_grades/own_grade.html", context)
