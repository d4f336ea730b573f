"""Suggested ticks, from a rubric and its markers' verdicts to what is stored."""

from dataclasses import replace
from decimal import Decimal

import pytest
from django.urls import reverse

from courses.assignments.actions.revisions import revise
from grading.administration.personal_data import erase
from grading.corrections.outdated import reassessed
from grading.marks.content import MarkContent
from grading.marks.writer import record_verdicts
from grading.models import Mark, MarkKind, QuestionRubric, StoredFeatures, Suggestion, Ticks, Trial
from grading.models.suggestions import read_ticks, write_ticks
from grading.pipeline import slices
from grading.pipeline.requests import request_scoring
from grading.pipeline.status import retry_failed
from grading.pipeline.trials import try_answers
from grading.rubrics import actions
from grading.scoring import adaptive
from grading.scoring.rubric.items import SuggestedTick
from tests.cast import add_answers, add_item, add_ticked_mark

BOTH = "The sun heats the water. Then it evaporates into the air."


@pytest.fixture
def items(cast):
    return [
        add_item(cast.question, text, 1) for text in ("The sun heats the water", "It evaporates into the air")
    ]


@pytest.fixture
def read(monkeypatch):
    """The texts of each call that reads sentences."""
    calls, real = [], adaptive.read_sentences

    def read_sentences(texts, **options):
        calls.append(list(texts))
        if "Unreadable" in texts:
            raise ValueError
        return real(texts, **options)

    monkeypatch.setattr(adaptive, "read_sentences", read_sentences)
    return calls


def suggestion_of(answer):
    return Suggestion.objects.get(answer=answer)


def test_ticks_come_with_their_sentences_and_add_up_to_the_mark(cast, items, score):
    both, neither = add_answers(cast.question, [BOTH, "Cats are nice."])
    score()
    assert [
        (each.item, each.is_ticked, BOTH[each.start : each.end]) for each in suggestion_of(both).tick_list
    ] == [
        (items[0].pk, True, "The sun heats the water."),
        (items[1].pk, True, "Then it evaporates into the air."),
    ]
    assert [each.is_ticked for each in suggestion_of(neither).tick_list] == [False, False]
    assert (suggestion_of(both).mark, suggestion_of(neither).mark) == (1, 0)


@pytest.mark.parametrize("how", ["mark", "verdict", "mark before scoring"])
def test_unaided_ticks_never_repeat_a_persons(cast, items, score, how):
    [answer] = add_answers(cast.question, [BOTH])
    if how != "mark before scoring":
        score()
    if how == "verdict":
        record_verdicts(items[0], {answer.pk: False}, cast.instructor.user)
    else:
        add_ticked_mark(answer, items[1:])
    score()
    latest, unaided = suggestion_of(answer).tick_list[0], read_ticks(suggestion_of(answer).unaided_ticks)[0]
    assert (latest.is_ticked, latest.is_decided) == (False, True)
    assert (unaided.is_ticked, unaided.is_decided) == (True, False)


def test_sentences_are_read_only_for_a_rubric_and_only_once(cast, score, read):
    score()
    assert (read, suggestion_of(cast.answer).ticks) == ([], "")
    stored = StoredFeatures.objects.count()
    add_item(cast.question, "Names the heat", 1)
    request_scoring([cast.question.pk])
    score()
    read.clear()
    add_item(cast.question, "Names the vapour", 1)
    cast.question.references.update(percent=90)
    revise([cast.question.pk])
    score()
    assert read == [["Names the vapour"]]
    cast.question.rubric_items.update(is_retired=True)
    request_scoring([cast.question.pk])
    score()
    assert (StoredFeatures.objects.count(), suggestion_of(cast.answer).ticks) == (stored, "")


def test_sentences_are_read_in_short_slices(cast, items, score, read, monkeypatch):
    monkeypatch.setattr(slices, "SLICE_CHARACTERS", 150)
    answers = add_answers(cast.question, [f"It dries in {number} hours." for number in range(6)])
    score()
    assert (max(map(len, read)), sum(map(len, read))) == (3, 10)
    assert all(suggestion_of(answer).ticks for answer in answers)


def test_sentences_go_with_an_erased_student(cast, items, score):
    score()
    stored = set(StoredFeatures.objects.values_list("digest", flat=True))
    [answer] = add_answers(cast.question, [BOTH])
    score()
    erase(cast.admin, answer.submission.enrolment)
    score()
    assert set(StoredFeatures.objects.values_list("digest", flat=True)) == stored


def test_an_unreadable_answer_costs_only_itself_and_an_unreadable_item_sends_all_to_review(
    cast, items, score, read
):
    [answer] = add_answers(cast.question, ["Unreadable"])
    score()
    assert suggestion_of(answer).credit is None
    assert suggestion_of(cast.answer).ticks
    add_item(cast.question, "Unreadable", 1)
    assert retry_failed() == 1
    score()
    assert suggestion_of(cast.answer).credit is None


def test_a_trial_shows_its_ticks(cast, items, score, client_of):
    client, url = client_of(cast.instructor), reverse("try_question", args=[cast.question.pk])
    client.post(url, {"text": "The sun heats the water. My two cats are very nice animals."})
    score()
    [(_trial, _displayed, ticks)] = client.get(url).context["rows"]
    assert [(each.item, each.is_ticked) for each in ticks] == [(items[0], True), (items[1], False)]
    assert ticks[0].sentence == "The sun heats the water."


def test_a_changed_suggestion_brings_its_ticks(cast, items, score, client_of):
    [answer] = add_answers(cast.question, [BOTH])
    add_ticked_mark(answer, [], kind=MarkKind.BULK, revision=1)
    revise([cast.question.pk])
    score()
    client, url = client_of(cast.instructor), reverse("accept_again", args=[cast.question.pk])
    [(change, token)] = client.get(url).context["rows"]
    assert (change.points, [each.is_ticked for each in change.ticks]) == (2, [True, True])
    client.post(url, {"listed": token, "changes": token})
    mark = Mark.objects.get(answer=answer)
    assert (mark.points, mark.ticks.ticked, mark.kind) == (2, {each.pk for each in items}, MarkKind.BULK)


def test_a_suggested_deduction_does_not_come_off_twice(cast):
    item = add_item(cast.question, "No unit", "-0.5")
    old = MarkContent(Decimal(1), ticks=Ticks(frozenset([item.pk])))
    suggested = write_ticks([SuggestedTick(item.pk, True, 0.9, 0, 1, False)])
    rubric = QuestionRubric.of(cast.question)
    assert reassessed(old, rubric, Decimal("1.5"), suggested) == replace(old, points=Decimal("1.5"))
    assert reassessed(old, rubric, Decimal("1.5"), "") == old


def test_a_new_item_reaches_the_trials(cast, items, score):
    try_answers(cast.question, cast.instructor.user, [BOTH])
    score()
    actions.add_item(cast.question, "Says that it boils", Decimal(-1), cast.instructor.user)
    score()
    assert len(Trial.objects.get().tick_list) == 3
