"""One assignment's grades as files for Canvas and Moodle, and the page that offers them."""

from collections import defaultdict
from dataclasses import replace
from decimal import Decimal

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from courses.access import INSTRUCTOR, Request, fetch
from courses.formats import grade_files
from courses.formats.grade_files import MOODLE_IDENTIFIERS, Grade, moodle_identifier
from courses.models import Assignment, Enrolment
from courses.pages.editing import EditForm
from courses.pages.fields import PointsField
from courses.people.actions.rosters import as_person
from courses.points import CENT
from grading.marks.blindness import check_may_see_marks
from grading.results.feedback import feedback_texts
from grading.results.maximum import lms_maximum_of, usual_maximum
from grading.results.totals import Total, TotalState, brief_totals
from grading.transfer.downloads import download

Grades = dict[Enrolment, Grade]

IDENTIFIER_LABELS = {
    "email": gettext_lazy("Email address"),
    "student_number": gettext_lazy("Student number"),
    "login": gettext_lazy("Username"),
}


class MaximumForm(EditForm, forms.Form):
    lms_maximum = PointsField(
        label=gettext_lazy("Maximum grade in your LMS"), max_digits=7, min_value=CENT, required=False
    )


def _totals(assignment: Assignment) -> dict[Enrolment, Total]:
    students = list(assignment.course.enrolments.students())
    [column] = brief_totals([assignment], [student.pk for student in students])
    return {student: column.totals[student.pk] for student in students}


def _scaled(totals: dict[Enrolment, Total], maximum: Decimal) -> Grades:
    return {
        student: Grade(as_person(student), total.scaled_to(maximum), total.state == TotalState.EXCUSED)
        for student, total in totals.items()
    }


def grades(assignment: Assignment) -> Grades:
    """On the LMS's scale. Only work that is wholly marked has points: the rest is never sent as a zero."""
    return _scaled(_totals(assignment), lms_maximum_of(assignment))


def add_feedback(assignment: Assignment, found: Grades) -> Grades:
    texts = feedback_texts(assignment, [each for each, grade in found.items() if grade.points is not None])
    return {each: replace(grade, feedback=texts.get(each.pk, "")) for each, grade in found.items()}


def _identifier(request: Request, found: Grades) -> str:
    """The one that was asked for, or else the one that the most graded students have."""
    if (asked := request.GET.get("match", "")) in MOODLE_IDENTIFIERS:
        return asked
    people = [grade.person for grade in found.values() if grade.points is not None]
    return max(MOODLE_IDENTIFIERS, key=lambda name: sum(bool(getattr(each, name)) for each in people))


def _fetch(request: Request, assignment_id: int) -> Assignment:
    return fetch(request, Assignment, assignment_id, INSTRUCTOR, is_practice=False)


def to_lms(request: Request, assignment_id: int) -> HttpResponse:
    """Says who would be missing from each file, before it is downloaded."""
    assignment = _fetch(request, assignment_id)
    form = MaximumForm(request.POST or None, initial={"lms_maximum": assignment.lms_maximum})
    if form.is_valid():
        Assignment.objects.filter(pk=assignment.pk).update(**form.cleaned_data)
        messages.success(request, _("The maximum is saved."))
        return redirect(request.get_full_path())
    totals, maximum = _totals(assignment), lms_maximum_of(assignment)
    found = _scaled(totals, maximum)
    identifier = _identifier(request, found)
    graded = {student: grade.person for student, grade in found.items() if grade.points is not None}
    ungraded = defaultdict(list)
    for student, grade in found.items():
        if grade.points is None and not grade.excused:
            state = totals[student].state
            ungraded[_("No question counts") if state == TotalState.MARKED else state.label].append(student)
    context = {
        "assignment": assignment,
        "form": form,
        "maximum": maximum,
        "own_maximum": usual_maximum(assignment) if assignment.lms_maximum else maximum,
        "marked": len(graded),
        "excused": [student for student, grade in found.items() if grade.excused],
        "ungraded": dict(ungraded),
        "others": sum(map(len, ungraded.values())),
        "canvas_title": grade_files.canvas_title(assignment.title),
        "unknown_to_canvas": [s for s, p in graded.items() if not (p.lms_id or p.student_number or p.login)],
        "identifier": identifier,
        "identifiers": IDENTIFIER_LABELS,
        "moodle_column": MOODLE_IDENTIFIERS[identifier],
        "unknown_to_moodle": [s for s, person in graded.items() if not moodle_identifier(person, identifier)],
    }
    return render(request, "grading/transfer/to_lms.html", context)


@require_safe
def canvas(request: Request, assignment_id: int) -> HttpResponse:
    assignment = _fetch(request, assignment_id)
    check_may_see_marks(request, assignment)
    data = grade_files.canvas_grades(
        assignment.title, lms_maximum_of(assignment), grades(assignment).values()
    )
    return download(data, f"{assignment} - Canvas", "csv")


@require_safe
def moodle(request: Request, assignment_id: int) -> HttpResponse:
    assignment = _fetch(request, assignment_id)
    check_may_see_marks(request, assignment)
    found = grades(assignment)
    data = grade_files.moodle_grades(assignment.title, found.values(), _identifier(request, found))
    return download(data, f"{assignment} - Moodle", "csv")


@require_safe
def moodle_feedback(request: Request, assignment_id: int) -> HttpResponse:
    assignment = _fetch(request, assignment_id)
    check_may_see_marks(request, assignment)
    found = add_feedback(assignment, grades(assignment))
    data = grade_files.moodle_feedback(assignment.title, found.values(), _identifier(request, found))
    return download(data, f"{assignment} - Moodle - " + _("Feedback"), "csv")
