"""The gradebook's rows for one page of students."""

from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from django.template.loader import get_template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from courses.models import Course, Enrolment, Submission
from grading.course_grades.gradebook import Gradebook
from grading.course_grades.percentages import percent
from grading.results.totals import Total, TotalState


class GradebookRow(NamedTuple):
    student: Enrolment
    cells: SafeString
    percent: Decimal | None
    is_partial: bool  # some of the work awaits a mark
    seen: Decimal | None  # the percentage on the student's own page


def rows_of(course: Course, book: Gradebook, student_ids: Sequence[int]) -> list[GradebookRow]:
    """A template is too slow for 500 cells, so it renders each distinct one only once."""
    assignments, students = book.scheme.assignments, course.enrolments.in_bulk(student_ids)
    theirs = Submission.objects.filter(assignment__in=assignments, enrolment__in=student_ids)
    submissions = {(row[0], row[1]): row[2] for row in theirs.values_list("enrolment", "assignment", "pk")}
    before_id, _, after_id = reverse("submission", args=[0]).rpartition("0")
    template = get_template("grading/course_grades/cell.html")

    @cache
    def content(total: Total, is_usual: bool, is_dropped: bool) -> str:
        context = {"total": total, "is_usual": is_usual, "is_dropped": is_dropped}
        return template.render(context).strip()

    rows = []
    for pk in filter(students.__contains__, student_ids):
        totals, grade, cells = book.totals_of(pk), book.grades[pk], []
        dropped = {score.place for part in grade.parts for score in part.dropped}
        for place, total in enumerate(totals):
            cell = content(total, total.out_of == book.columns[place].out_of, place in dropped)
            submission = submissions.get((pk, assignments[place].pk))
            if submission and total.state in (TotalState.MARKED, TotalState.UNMARKED):
                cell = f'<a href="{before_id}{submission}{after_id}">{cell}</a>'
            cells.append(f'<td class="number">{cell}</td>')
        for part in grade.parts if book.scheme.categories else []:
            cells.append(f'<td class="number part">{percent(part.percent)}</td>')
        is_partial = any(total.state == TotalState.UNMARKED for total in totals)
        joined = mark_safe("".join(cells))
        rows.append(GradebookRow(students[pk], joined, grade.percent, is_partial, book.percent_seen_by(pk)))
    return rows
