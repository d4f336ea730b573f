"""Rescoring and marking at the same time, each on a connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest
from django.db import connection, transaction

from courses.assignments.actions.revisions import revise
from grading.models import Mark, ScoringRequest, Suggestion
from grading.pipeline import jobs
from grading.pipeline.slices import Slice
from tests.cast import add_answers, add_mark

pytestmark = pytest.mark.django_db(transaction=True)
TEXTS = [
    f"{verb} {where}."
    for verb in ("It evaporates", "It drains", "It freezes")
    for where in ("away", "in the sun", "at night")
]


def apart(function):
    try:
        return function()
    finally:
        connection.close()


def test_a_mark_made_while_its_question_is_scored_stays_and_is_learnt_from(cast, score):
    answers = add_answers(cast.question, TEXTS)
    in_hand = Slice(jobs.claim())
    with ThreadPoolExecutor(1) as marker:
        marker.submit(apart, lambda: add_mark(answers[-1], 2, cast.instructor.user)).result()
    in_hand.run()
    unaware = Suggestion.objects.get(pk=answers[-1].pk).credit
    score()
    assert Mark.objects.get().points == 2
    after = Suggestion.objects.get(pk=answers[-1].pk)
    assert after.credit > unaware == after.unaided_credit


def test_marking_editing_and_two_workers_neither_block_nor_undo_one_another(cast, score):
    answers = add_answers(cast.question, TEXTS)
    score()

    def mark():
        for answer in answers:
            add_mark(answer, answer.pk % 3, cast.instructor.user)

    def edit():
        for _ in range(3):
            with transaction.atomic():
                revise([cast.question.pk])

    def work():
        while not all(person.done() for person in people):
            score()

    with ThreadPoolExecutor(4) as pool:
        people = [pool.submit(apart, mark), pool.submit(apart, edit)]
        for each in [*people, pool.submit(apart, work), pool.submit(apart, work)]:
            each.result()
    score()
    cast.question.refresh_from_db()
    assert dict(Mark.objects.values_list("answer", "points")) == {
        each.pk: Decimal(each.pk % 3) for each in answers
    }
    assert [each.is_complete(cast.question) for each in Suggestion.objects.all()] == [True] * (len(TEXTS) + 1)
    assert not ScoringRequest.objects.exists()
