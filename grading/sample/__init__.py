"""The sample course. Its people and answers are invented, and its marks are model-labelled."""

import tomllib
from datetime import timedelta
from decimal import Decimal
from pathlib import Path
from random import Random
from typing import Any

from django.utils import timezone

from courses.models import Answer, Assignment, Course, Enrolment, Question, Reference, Role, Submission, User
from grading.marks.content import MarkContent, MarkOrigin, NewMark
from grading.marks.writer import save_marks
from grading.models import MarkKind, QuestionRubric, Regrade, Ticks
from grading.pipeline.requests import request_scoring
from grading.rubrics.actions import create_rubric
from grading.scoring.rubric.items import ItemInput, Rubric


def create_sample() -> list[User]:
    """Returns the accounts of its instructor, who may teach other courses too, and of one student."""
    sample = tomllib.loads(Path(__file__).with_name("course.toml").read_text("utf-8"))
    course = Course.objects.create(title=sample["title"], term=sample["term"], is_sample=True)
    instructor = User.objects.create(username="instructor", name="Sample Instructor", is_sample=True)
    student = User.objects.create(username="student", name=sample["students"][0], only_course=course)
    Enrolment.objects.create(course=course, user=instructor, name=instructor.name, role=Role.INSTRUCTOR)
    students = [
        Enrolment.objects.create(
            course=course,
            user=student if name == student.name else None,
            name=name,
            student_number=f"{number:04}",
            section="AB"[number % 2],
        )
        for number, name in enumerate(sample["students"], 1)
    ]
    for assignment in sample["assignments"]:
        add_assignment(course, assignment, students, instructor)
    return [instructor, student]


def add_assignment(course: Course, spec: dict[str, Any], students: list[Enrolment], marker: User) -> None:
    now = timezone.now().replace(minute=0, second=0, microsecond=0)
    due_at = now + timedelta(days=spec["due_in_days"])
    assignment = Assignment.objects.create(
        course=course,
        title=spec["title"],
        instructions=spec["instructions"],
        opens_at=min(now, due_at) - timedelta(days=7),
        due_at=due_at,
        released_at=now if spec.get("released") else None,
        regrades_until=now + timedelta(days=30) if spec.get("released") else None,
    )
    handed_in_at = min(now, due_at) - timedelta(hours=3)
    # Taken from the end, so that an assignment with few answers is still open to the first student.
    submissions = [
        Submission.objects.create(
            assignment=assignment, enrolment=student, started_at=handed_in_at, handed_in_at=handed_in_at
        )
        for student in students[-len(spec["questions"][0]["answers"]) :]
    ]
    for position, question in enumerate(spec["questions"], 1):
        add_question(assignment, position, question, submissions, marker)


def add_question(
    assignment: Assignment, position: int, spec: dict[str, Any], submissions: list[Submission], marker: User
) -> None:
    question = Question.objects.create(
        assignment=assignment,
        position=position,
        text=spec["text"],
        points=Decimal(spec["points"]),
        step=spec["step"],
    )
    for percent, text in spec["references"]:
        Reference.objects.create(question=question, text=text, percent=percent)
    _add_rubric(question, spec.get("rubric", []), marker)
    rubric = QuestionRubric.of(question)
    rows = Random(position).sample(spec["answers"], len(submissions))
    marks = []
    for submission, (text, *verdict) in zip(submissions, rows, strict=True):
        assert submission.handed_in_at
        answer = Answer.objects.create(
            submission=submission, question=question, text=text, handed_in_at=submission.handed_in_at
        )
        if verdict:
            marks.append(NewMark(answer, _content(rubric, *verdict), MarkOrigin(kind=MarkKind.IMPORTED)))
    save_marks(marks, marker)
    request_scoring([question.pk])
    if "regrade" in spec:
        short_of_full = [each for each in marks if each.content.points < question.points]
        mark = max(short_of_full, key=lambda each: each.content.points)
        Regrade.objects.create(answer=mark.answer, reason=spec["regrade"], points_before=mark.content.points)


def _add_rubric(question: Question, rows: list[tuple[float, str]], marker: User) -> None:
    items = [ItemInput(number, text, Decimal(str(points))) for number, (points, text) in enumerate(rows, 1)]
    if items:
        create_rubric(question, Rubric(items, question.points), marker)


def _content(rubric: QuestionRubric, given: float | list[int], comment: str = "") -> MarkContent:
    if not isinstance(given, list):
        return MarkContent(Decimal(str(given)), comment)
    ids = list(rubric.items)
    return MarkContent.from_ticks(
        rubric, Ticks.among(ids, [ids[number - 1] for number in given]), own_comment=comment
    )
