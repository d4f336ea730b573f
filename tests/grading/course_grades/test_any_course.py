"""Random courses, against a calculation in fractions that shares no code with the product."""

from datetime import timedelta
from decimal import Decimal
from fractions import Fraction
from math import floor
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from courses.formats.table import read_table
from courses.models import Answer, Assignment, Enrolment, Extension, Question, Submission
from grading.course_grades.gradebook import Gradebook
from grading.course_grades.scheme import Scheme
from grading.marks.writer import save_marks
from grading.results.totals import totals
from grading.transfer.lms_export import grades
from tests.cast import new_mark


def to_cents(number):
    return Fraction(floor(number * 100 + Fraction(1, 2)), 100)


def hand_in(random, assignment, student, questions, is_drawn):
    """Stores one student's work, and returns its state, points and maximum."""
    days_late = random.choice([0, 0, 0, 1, 3])
    at = assignment.due_at + timedelta(days=days_late, hours=-1)
    if days_late and random.random() < 0.3:
        Extension.objects.create(assignment=assignment, enrolment=student, due_at=at)
        days_late = 0
    submission = Submission.objects.create(
        assignment=assignment, enrolment=student, handed_in_at=at, served_subset=is_drawn
    )
    earned, out_of, waits, marks = Fraction(0), Fraction(0), False, []
    for question in random.sample(questions, random.randint(1, len(questions))) if is_drawn else questions:
        kind = random.choices(["marked", "blank", "unmarked", "absent"], [12, 2, 1, 0 if is_drawn else 1])[0]
        row = {"submission": submission, "question": question, "handed_in_at": at}
        points = Decimal(random.randint(0, int(100 * question.points))) / 100
        if kind != "absent":
            if random.random() < 0.1:
                marks.append(new_mark(Answer.objects.create(text="Old", is_current=False, **row), points))
            answer = Answer.objects.create(text="" if kind == "blank" else "Text", version=2, **row)
            marks += [new_mark(answer, points)] if kind == "marked" else []
        out_of += Fraction(question.points) if question.outcome != "void" else 0
        if question.outcome == "full":
            earned += Fraction(question.points)
        elif question.outcome == "marked":
            earned += Fraction(points) if kind == "marked" else 0
            waits |= kind == "unmarked"
    save_marks(marks, None)
    kept = 1 - Fraction(min(100, days_late * assignment.late_penalty), 100)
    return ("unmarked", None, out_of) if waits else ("marked", to_cents(earned * kept), out_of)


def add_assignment(random, course, categories, students):
    now, is_over, is_drawn = timezone.now(), random.random() < 0.8, random.random() < 0.3
    assignment = course.assignments.create(
        title="Quiz",
        opens_at=now - timedelta(days=20),
        due_at=now + timedelta(days=-10 if is_over else 10),
        late_days=3,
        late_penalty=random.choice([0, 15, 40]),
        released_at=random.choice([now, now, None]),
        category=random.choice([*categories, None]),
        is_practice=random.random() < 0.1,
        lms_maximum=random.choice([7, 10, 100]),
    )
    questions = [
        Question.objects.create(
            assignment=assignment,
            position=position,
            points=Decimal(random.choice(["1", "2.5", "3.33", "10"])),
            outcome=random.choices(["marked", "void", "full"], [6, 1, 1])[0],
        )
        for position in range(1, random.randint(2, 4))
    ]
    work = {}
    for student in students:
        if (luck := random.random()) < 0.75:
            work[student] = hand_in(random, assignment, student, questions, is_drawn)
        elif luck < 0.82:
            Submission.objects.create(assignment=assignment, enrolment=student, excused=True)
            work[student] = ("excused", None, None)
        else:
            work[student] = ("missing" if is_over else "awaited", None, None)
    maxima = [out_of for _, _, out_of in work.values() if out_of is not None]
    in_full = sum(Fraction(each.points) for each in questions if each.outcome != "void")
    usual = max(maxima, key=lambda one: (maxima.count(one), one), default=in_full)
    return assignment, {s: (*row[:2], usual if row[2] is None else row[2]) for s, row in work.items()}


def course_grade(categories, work):
    weights = {each: Fraction(each.weight) for each in categories}
    weights[None] = 100 - sum(weights.values())
    shares = {}
    for category in weights:
        counted = [
            (points or 0, out_of)
            for assignment, (state, points, out_of) in work
            if assignment.category == category and not assignment.is_practice and out_of
            if state == "marked" or (state == "missing" and assignment.released_at)
        ]
        for _ in range(category.drop_lowest if category else 0):
            if len(counted) > 1:
                counted.remove(min(counted, key=lambda one: (one[0] / one[1], -one[1])))
        if counted:
            shares[category] = sum(one[0] for one in counted) / sum(one[1] for one in counted)
    whole = sum(weights[each] for each in shares)
    return to_cents(100 * sum(weights[each] * shares[each] for each in shares) / whole) if whole else None


@pytest.mark.parametrize("seed", range(12))
def test_totals_and_course_grades_match_an_independent_calculation(cast, client_of, seed):
    random, course = Random(seed), cast.course
    Assignment.objects.all().delete()
    for name in "XYZ":
        Enrolment.objects.create(course=course, name=name)
    students = list(course.enrolments.students())
    categories = [
        course.categories.create(name=weight, weight=Decimal(weight), drop_lowest=random.randint(0, 2))
        for weight in random.choice([[], ["40", "60"], ["12.5", "0", "33.33"]])
    ]
    made = dict(add_assignment(random, course, categories, students) for _ in range(7))

    scheme, detailed = Scheme.of(course), totals(made, students)
    book = Gradebook(scheme, [each.pk for each in students])
    for assignment, column in zip(scheme.assignments, book.columns, strict=True):
        sent = grades(assignment)
        for student, (state, points, out_of) in made[assignment].items():
            for total in (column.totals[student.pk], detailed[student.pk, assignment.pk]):
                assert (total.state, total.points, total.out_of) == (state, points, out_of)
            has_grade = points is not None and out_of
            scaled = to_cents(points / out_of * Fraction(assignment.lms_maximum)) if has_grade else None
            assert sent[student].points == scaled

    file = read_table(client_of(cast.instructor).get(reverse("export_gradebook", args=[course.pk])).content)
    for student, row in zip(students, file.rows, strict=True):
        work = [(assignment, rows[student]) for assignment, rows in made.items()]
        expected = course_grade(categories, work)
        cell = row.get(file.find("Course grade (%)"))
        assert book.grades[student.pk].percent == expected == (Decimal(cell) if cell else None)
        seen = course_grade(categories, [each for each in work if each[0].released_at])
        assert book.percent_seen_by(student.pk) == seen
        if student.user:
            page = client_of(student).get(reverse("own_course_grade", args=[course.pk]))
            assert page.context["percent"] == seen
