"""The fixed cast of users, and small builders of rows for tests and benchmarks."""

from datetime import timedelta
from decimal import Decimal
from types import SimpleNamespace

from django.contrib.auth.hashers import make_password
from django.utils import timezone

from courses.models import Answer, Assignment, Course, Enrolment, Question, Reference, Role, Submission, User
from grading.marks.content import MarkContent, MarkOrigin, NewMark
from grading.marks.writer import save_marks
from grading.models import Mark, QuestionRubric, Ticks
from grading.pipeline.requests import request_scoring

PASSWORD = "correct horse battery"


def add_user(username, **fields):
    fields = {"name": username.title(), "email": f"{username}@example.org"} | fields
    return User.objects.create(username=username, password=make_password(PASSWORD), **fields)


def enrol(course, username, role=Role.STUDENT):
    user = add_user(username)
    return Enrolment.objects.create(course=course, user=user, role=role, name=user.name, email=user.email)


def add_question(assignment, text, reference, points=2, **fields):
    position = assignment.questions.count() + 1
    question = Question.objects.create(
        assignment=assignment, position=position, text=text, points=Decimal(points), **fields
    )
    Reference.objects.create(question=question, text=reference)
    return question


def add_answer(question, enrolment, text):
    now = timezone.now()
    submission, _ = Submission.objects.get_or_create(
        assignment=question.assignment, enrolment=enrolment, defaults={"handed_in_at": now}
    )
    request_scoring([question.pk])
    return Answer.objects.create(submission=submission, question=question, text=text, handed_in_at=now)


def add_answers(question, texts):
    """One answer for each text, each from a new student with no account."""
    assignment, now = question.assignment, timezone.now()
    first = Enrolment.objects.count()
    students = Enrolment.objects.bulk_create(
        Enrolment(course=assignment.course, name=f"Pupil {n}", sort_name=f"pupil {n}")
        for n in range(first, first + len(texts))
    )
    submissions = Submission.objects.bulk_create(
        Submission(assignment=assignment, enrolment=student, handed_in_at=now) for student in students
    )
    request_scoring([question.pk])
    return Answer.objects.bulk_create(
        Answer(submission=submission, question=question, text=text, handed_in_at=now)
        for submission, text in zip(submissions, texts, strict=True)
    )


def add_item(question, text, points, group=None):
    position = question.rubric_items.count() + 1
    return question.rubric_items.create(
        text=text, points=Decimal(str(points)), position=position, group=group
    )


def add_ticked_mark(answer, ticked, adjustment=0, marker=None, comment="", **origin):
    """The marker saw every live item, and ticked these."""
    rubric = QuestionRubric.of(answer.question)
    ticks = Ticks.among([item.pk for item in rubric.live], [item.pk for item in ticked])
    content = MarkContent.from_ticks(rubric, ticks, Decimal(str(adjustment)), comment)
    save_marks([NewMark(answer, content, MarkOrigin(**origin))], marker)
    answer.mark = Mark.objects.get(answer=answer)
    return answer.mark


def new_mark(answer, points, comment="", saved=(), **origin):
    content = MarkContent(Decimal(str(points)), comment)
    if saved:
        ticks = Ticks(frozenset(item.pk for item in saved))
        content = content.with_ticks(QuestionRubric.of(answer.question), ticks)
    return NewMark(answer, content, MarkOrigin(**origin))


def add_mark(answer, points, marker=None, **fields):
    save_marks([new_mark(answer, points, **fields)], marker)
    answer.mark = Mark.objects.get(answer=answer)
    return answer.mark


def build_cast():
    """One open assignment of one question. `student` has handed in; `classmate` has not."""
    course, other_course = Course.objects.create(title="Science"), Course.objects.create(title="History")
    now = timezone.now()
    assignment = Assignment.objects.create(
        course=course, title="Water", opens_at=now - timedelta(days=1), due_at=now + timedelta(days=1)
    )
    question = add_question(assignment, "Why does a puddle dry up?", "The water evaporates into the air.")
    student = enrol(course, "sam")
    answer = add_answer(question, student, "It turns into vapour.")
    return SimpleNamespace(
        admin=add_user("ada", is_superuser=True),
        instructor=enrol(course, "ines", Role.INSTRUCTOR),
        assistant=enrol(course, "tariq", Role.ASSISTANT),
        student=student,
        classmate=enrol(course, "cleo"),
        other_instructor=enrol(other_course, "otto", Role.INSTRUCTOR),
        other_student=enrol(other_course, "olga"),
        course=course,
        assignment=assignment,
        question=question,
        submission=answer.submission,
        answer=answer,
    )


def account(person):
    """The account of an enrolment, or the account itself."""
    return getattr(person, "user", person)
