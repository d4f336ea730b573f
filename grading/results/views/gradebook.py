from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from courses.access import INSTRUCTOR, Request, fetch
from courses.models import Course
from courses.models.people import sort_key
from courses.pages.paging import page_of
from grading.results.totals import TotalState, course_total, totals

STUDENTS_ON_A_PAGE = 50


@require_safe
def gradebook(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR)
    students = course.enrolments.students()
    if search := sort_key(request.GET.get("q", "").strip()):
        students = students.filter(sort_name__contains=search)
    page = page_of(request, students, STUDENTS_ON_A_PAGE)
    assignments = list(course.assignments.filter(is_practice=False))
    found = totals(assignments, page)
    rows = []
    for student in page:
        own = [found[student.pk, assignment.pk] for assignment in assignments]
        is_partial = any(total.state == TotalState.UNMARKED for total in own)
        rows.append((student, own, *course_total(zip(assignments, own, strict=True)), is_partial))
    columns = list(zip(assignments, rows[0][1], strict=True)) if rows else []
    context = {"page": page, "rows": rows, "columns": columns, "search": search}
    return render(request, "grading/results/gradebook.html", context)
