"""A mark's ticks, and verdicts on single items."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from grading.marks.content import IMPORTED, MarkContent
from grading.marks.writer import record_verdicts, save_first_marks, undo
from grading.models import Mark, MarkChange, QuestionRubric, Ticks, TickSet, judged_ticks
from tests.cast import add_answers, add_item, add_mark, add_question, add_ticked_mark
from tests.grading.review.marker import points_of


@pytest.fixture
def items(question):
    return [
        add_item(question, "Heat", 1),
        add_item(question, "Vapour", 1),
        add_item(question, "Vague.", -0.5),
    ]


def test_many_marks_with_ticks_are_saved_and_undone_without_a_query_for_each(cast, question, items):
    rubric, ids = QuestionRubric.of(question), [item.pk for item in items]
    answers = add_answers(question, [f"Answer {number}" for number in range(90)])
    contents = [MarkContent.from_ticks(rubric, Ticks.among(ids, ids[: at % 3 + 1])) for at in range(90)]
    rows = [(answer.pk, content) for answer, content in zip(answers, contents, strict=True)]
    with CaptureQueriesContext(connection) as saving:
        decision = save_first_marks({question: rows}, IMPORTED, cast.instructor.user)
    for model in (Mark, MarkChange):
        assert [MarkContent.of(mark) for mark in model.objects.order_by("answer")] == contents
    assert (TickSet.objects.count(), Mark.objects.get(answer=answers[2]).comment) == (3, "Vague.")
    with CaptureQueriesContext(connection) as undoing:
        assert undo(decision, None) == 90
    assert len(saving) < 15 and len(undoing) < 30


def test_a_verdict_moves_only_marks_given_by_ticks_and_undo_takes_it_back(cast, question, items):
    answers = unmarked, whole, ticked = add_answers(question, ["one", "two", "three"])
    add_mark(whole, 1)
    add_ticked_mark(ticked, [], adjustment=0.25)
    before = list(Mark.objects.order_by("pk").values()), judged_ticks(question.pk)
    everyone = {answer.pk: True for answer in answers}
    first, second = (record_verdicts(item, everyone, cast.instructor.user) for item in items[:2])
    assert points_of(*answers) == [None, 1, 2]
    assert judged_ticks(question.pk)[unmarked.pk].ticked == {items[0].pk, items[1].pk}
    assert (undo(second, None), undo(first, None)) == (3, 3)
    assert (list(Mark.objects.order_by("pk").values()), judged_ticks(question.pk)) == before


def test_ticks_accepted_unread_are_no_ones_verdict(question, items):
    add_ticked_mark(add_answers(question, ["one"])[0], items, kind="bulk")
    assert judged_ticks(question.pk) == {}


def test_a_mark_cannot_carry_another_questions_item(cast, question):
    foreign = add_item(add_question(cast.assignment, "Why?", "Because."), "Says why.", 1)
    with pytest.raises(ValueError, match="no rubric item"):
        add_ticked_mark(add_answers(question, ["one"])[0], [foreign])


def test_a_question_with_ticked_marks_can_be_deleted(question, items):
    add_ticked_mark(add_answers(question, ["one"])[0], items)
    question.delete()
    assert not TickSet.objects.exists()
