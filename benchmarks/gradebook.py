"""The gradebook of 1,000 students with ten assignments of ten questions, sorted by course grade."""

import gc
import time
from collections.abc import Callable
from datetime import timedelta
from decimal import Decimal
from random import Random
from statistics import median

from benchmarks.large_class import client_of
from benchmarks.report import publish

# isort: split
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from courses.models import Answer, Category, Enrolment, Submission
from grading.insert import insert_like
from grading.marks.content import IMPORTED, MarkContent
from grading.marks.writer import save_first_marks
from grading.results.sums import read_sums
from tests.cast import add_mark, add_question, build_cast

STUDENTS, ASSIGNMENTS, QUESTIONS = 1000, 10, 10


def add_assignment(cast: object, category: Category, students: list[Enrolment], random: Random) -> None:
    """Of the students, 3% hand in nothing and 5% are late. Every answer is marked."""
    due = timezone.now() - timedelta(days=5)
    assignment = cast.course.assignments.create(
        title="Quiz",
        category=category,
        opens_at=due,
        due_at=due,
        released_at=due,
        late_days=2,
        late_penalty=10,
    )
    submissions = Submission.objects.bulk_create(
        Submission(
            assignment=assignment, enrolment=each, handed_in_at=due + timedelta(hours=random.uniform(-95, 5))
        )
        for each in students
        if random.random() > 0.03
    )
    questions = [add_question(assignment, "Why?", "Because.") for _ in range(QUESTIONS)]
    rows = [(one.pk, each.pk, "word " * random.randint(1, 50)) for one in submissions for each in questions]
    insert_like(Answer(handed_in_at=due), ["submission_id", "question_id", "text"], rows)
    for question in questions:
        ids = question.answers.values_list("pk", flat=True)
        marks = [(pk, MarkContent(Decimal(random.randint(0, 4)) / 2)) for pk in ids]
        save_first_marks({question: marks}, IMPORTED, cast.instructor.user)


def time_page(client: Client, url: str, prepare: Callable[[], object]) -> str:
    times = []
    for _ in range(9):
        prepare()
        start = time.process_time()
        assert client.get(url).status_code == 200
        times.append(1000 * (time.process_time() - start))
    return f"{median(times):.0f}"


if __name__ == "__main__":
    with transaction.atomic():
        cast, random = build_cast(), Random(1)
        cast.assignment.delete()
        students = Enrolment.objects.bulk_create(
            Enrolment(course=cast.course, name=f"Pupil {n}", sort_name=f"pupil {n}") for n in range(STUDENTS)
        )
        categories = [cast.course.categories.create(name=name, weight=30, drop_lowest=1) for name in "ABC"]
        for number in range(ASSIGNMENTS):
            add_assignment(cast, categories[number % 3], students, random)
    client, answer = client_of(cast.instructor), Answer.objects.last()
    url = reverse("gradebook", args=[cast.course.pk], query={"sort": "-total"})
    client.get(url)
    gc.freeze()  # as a server does when it starts
    cases = {
        "No mark has changed since the last visit": lambda: None,
        "One assignment's marks have changed": lambda: add_mark(answer, 1),
        "A web process's first visit": read_sums.cache_clear,
    }
    publish(
        "gradebook",
        ["When", "CPU time, ms"],
        [[name, time_page(client, url, f)] for name, f in cases.items()],
    )
