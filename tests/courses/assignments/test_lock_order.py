"""A marker who locks several questions meets each other writer of questions halfway."""

import time
from threading import Event

import pytest
from django.db import connection, transaction
from django.urls import reverse

from courses.assignments.actions.course_settings import edit_course
from courses.assignments.actions.locks import lock_questions
from courses.models import Question, Reference, Submission
from grading.administration.personal_data import erase
from tests.cast import add_question
from tests.races import together

pytestmark = pytest.mark.django_db(transaction=True)


def someone_waits():
    """SQLite admits one writer at a time, so there the two simply take turns."""
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))")
        return cursor.fetchone() is not None


@pytest.mark.parametrize("act", ["move", "delete", "delete assignment", "change language"])
def test_changing_questions_while_someone_marks_them_does_not_deadlock(cast, client_of, act):
    older, newer = cast.question, add_question(cast.assignment, "Why does ice float?", "It is less dense.")
    third = add_question(cast.assignment, "Why is the sea salty?", "Rivers bring salt.")
    Question.objects.filter(pk=newer.pk).update(position=1)
    Question.objects.filter(pk=older.pk).update(position=2)
    client, has_locked, has_written = client_of(cast.instructor), Event(), Event()

    def post(route, subject, **data):
        assert client.post(reverse(route, args=[subject.pk]), data).status_code == 302

    @transaction.atomic
    def mark():
        lock_questions([older.pk])
        has_locked.set()
        while not (someone_waits() or has_written.is_set()):
            time.sleep(0.01)
        return len(lock_questions([older.pk, newer.pk]))

    def write():
        has_locked.wait()
        try:
            if act == "move":
                post("move_question", third, position=1)
            elif act == "delete":
                post("delete_question", newer, students=0)
            elif act == "delete assignment":
                post("delete_assignment", cast.assignment, students=1)
            else:
                edit_course(cast.course, ["language"])
        finally:
            has_written.set()

    assert together(mark, write)[0] == 2


def test_erasing_a_student_while_their_submission_is_being_changed_does_not_deadlock(cast):
    Reference.objects.create(question=cast.question, text=cast.answer.text, source=cast.answer)
    has_locked, has_erased = Event(), Event()

    @transaction.atomic
    def change_submission():
        Submission.objects.select_for_update(no_key=True).get()
        has_locked.set()
        while not (someone_waits() or has_erased.is_set()):
            time.sleep(0.01)
        lock_questions([cast.question.pk])

    def erase_student():
        has_locked.wait()
        try:
            erase(cast.admin, cast.student.user)
        finally:
            has_erased.set()

    together(change_submission, erase_student)
    assert not Submission.objects.exists()
