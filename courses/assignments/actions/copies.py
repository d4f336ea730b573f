"""Copies for a new term. Each lists what it carries, so students' work and dates stay behind."""

from typing import Any

from django.db import transaction

from courses.assignments.actions.questions import EDITED
from courses.figures.actions import copy_figures
from courses.models import Assignment, Course, Enrolment, Question, Reference, Role
from courses.signals import course_copied, questions_copied


def _values(source: object, *names: str) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


@transaction.atomic
def copy_assignment(source: Assignment, course: Course, title: str) -> Assignment:
    rules = _values(
        source, "instructions", "time_limit", "late_days", "late_penalty", "allow_revision", "pass_percent"
    )
    category = course.categories.filter(name=source.category.name).first() if source.category else None
    copy = course.assignments.create(title=title, category=category, is_practice=source.is_practice, **rules)
    copy_figures(source, course)
    questions = {
        question.pk: Question(assignment=copy, **_values(question, "position", "muted_flags", *EDITED))
        for question in source.questions.all()
    }
    Question.objects.bulk_create(questions.values())
    # A reference with a source is a student's answer.
    Reference.objects.bulk_create(
        Reference(question=questions[reference.question_id], **_values(reference, "text", "percent"))
        for reference in Reference.objects.filter(question__in=questions, source=None)
    )
    questions_copied.send(Question, copies=questions)
    return copy


@transaction.atomic
def copy_course(source: Course, title: str, term: str, instructor: Enrolment) -> Course:
    copy = Course.objects.create(
        title=title, term=term, **_values(source, "language", "time_zone", "hide_names")
    )
    copy.enrolments.create(role=Role.INSTRUCTOR, **_values(instructor, "user", "name", "email"))
    for category in source.categories.all():
        copy.categories.create(**_values(category, "name", "weight", "drop_lowest"))
    for assignment in source.assignments.all():
        copy_assignment(assignment, copy, assignment.title)
    course_copied.send(Course, copy=copy, source=source)
    return copy
