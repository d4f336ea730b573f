from decimal import Decimal

import pytest
from django.utils import timezone

from courses.assignments.actions.revisions import revise
from grading.finishing.outlook import outlook_for
from grading.models import (
    Mark,
    MarkKind,
    Priority,
    QuestionScoring,
    ScoringRequest,
    StoredFeatures,
    Suggestion,
)
from grading.pipeline import features, jobs, status
from grading.pipeline.explanations import explain
from grading.pipeline.model_loader import model_loader
from grading.pipeline.outdated import awaits_reassessment
from grading.pipeline.slices import Slice
from grading.pipeline.trials import trials_of, try_answers
from grading.pipeline.work import look_for_work, work_once
from grading.scoring import adaptive, entailment
from grading.scoring.types import ScoringError
from tests.cast import add_answers, add_mark, add_question

TEXTS = ["The water evaporates.", "the water evaporates", "A cat drinks it.", "It sinks into the ground.", ""]


def suggestion(answer):
    return Suggestion.objects.get(answer=answer)


@pytest.fixture
def answers(cast):
    return add_answers(cast.question, TEXTS)


@pytest.fixture
def texts_read(monkeypatch):
    """Every text that reaches the encoding stage. "poison" makes it raise."""
    texts, read = [], adaptive.read

    def watched(question, some, *rest):
        texts.extend(some)
        if "poison" in some:
            raise ValueError("cannot read poison")
        return read(question, some, *rest)

    monkeypatch.setattr(adaptive, "read", watched)
    return texts


def test_every_answer_gets_a_suggestion(cast, answers, score):
    score()
    right, equal, wrong, _, blank = map(suggestion, answers)
    assert right.is_complete(cast.question)
    assert right.low <= right.credit <= right.high
    assert (right.key, right.credit) == (equal.key, equal.credit)
    assert right.credit > wrong.credit >= blank.credit == 0
    assert right.sts > wrong.sts
    assert not ScoringRequest.objects.exists()


def test_a_burst_of_marks_causes_one_refresh_that_encodes_nothing(answers, score, texts_read):
    score()
    texts_read.clear()
    add_mark(answers[0], 1)
    add_mark(answers[2], 0)
    assert [work_once(), work_once()] == [True, False]
    assert suggestion(answers[1]).credit == 0.5
    assert texts_read == []


def test_a_mark_accepted_in_bulk_teaches_nothing(answers, score):
    score()
    before = list(Suggestion.objects.order_by("pk").values())
    add_mark(answers[2], 2, kind=MarkKind.BULK)
    score()
    assert list(Suggestion.objects.order_by("pk").values()) == before


def test_marks_on_one_question_reach_the_others_a_little_later(cast, answers, score):
    other = add_question(cast.assignment, "Why do leaves fall?", "The tree saves water in winter.")
    [answer] = add_answers(other, ["To save water."])
    score()
    before = suggestion(answer).credit
    for each in (cast.answer, *answers[:4]):
        add_mark(each, 0)
    score()
    assert ScoringRequest.objects.filter(question=other).update(due_at=timezone.now()) == 1
    score()
    assert suggestion(answer).credit < before


def test_the_unaided_credit_is_the_one_from_before_the_mark(answers, score):
    score()
    before = suggestion(answers[0]).credit
    add_mark(answers[0], 0)
    score()
    assert [(each.credit, each.unaided_credit) for each in map(suggestion, answers[:2])] == [(0, before)] * 2


@pytest.mark.parametrize("encoder", ["ready", "missing"])
def test_an_imported_mark_does_not_reach_its_own_unaided_credit(cast, answers, score, encoder, request):
    if encoder == "missing":
        request.getfixturevalue("no_encoder")
    credits = set()
    for points in (0, 2):
        Suggestion.objects.all().delete()
        add_mark(answers[0], points, kind=MarkKind.IMPORTED)
        score()
        credits |= {suggestion(each).unaided_credit for each in answers[:2]}
    assert len(credits) == 1
    assert credits.pop() > 0


def test_editing_a_reference_rescores_and_touches_no_mark(cast, answers, score):
    add_mark(answers[0], 2)
    score()
    count_before = StoredFeatures.objects.count()
    cast.question.references.update(text="A cat drinks it")
    revise([cast.question.pk])
    score()
    assert suggestion(answers[2]).credit == 1
    assert Mark.objects.get().points == Decimal(2)
    assert StoredFeatures.objects.count() == count_before


def test_a_result_for_a_question_edited_meanwhile_is_dropped(cast, score):
    work = Slice(jobs.claim())
    revise([cast.question.pk])
    work.run()
    assert not Suggestion.objects.exists()
    score()
    assert suggestion(cast.answer).revision == 2


def test_a_dead_workers_question_is_taken_over_and_its_late_result_dropped(cast, score):
    late = Slice(jobs.claim())
    assert not work_once()
    QuestionScoring.objects.update(leased_until=timezone.now())
    add_mark(cast.answer, 0)
    assert look_for_work()
    score()
    late.run()
    assert suggestion(cast.answer).credit == 0


def test_an_answer_that_fails_three_times_needs_review(cast, score, texts_read, monkeypatch, caplog):
    bad, good = add_answers(cast.question, ["poison", "It evaporates."])
    score()
    assert suggestion(bad).credit is None
    assert suggestion(good).credit > 0
    assert list(status.failed_answers()) == [bad]
    assert "ValueError" in caplog.text
    assert "cannot read poison" not in caplog.text.replace('ValueError("cannot read poison")', "")

    monkeypatch.undo()
    assert status.retry_failed() == 1
    score()
    assert suggestion(bad).credit is not None


def test_a_question_that_cannot_be_refreshed_needs_review(cast, score, monkeypatch):
    monkeypatch.setattr(adaptive, "refresh", lambda *args: 1 / 0)
    score()
    assert suggestion(cast.answer).credit is None
    assert not look_for_work()


def test_a_fresh_mark_does_not_wait_behind_a_long_job(cast, score, monkeypatch):
    score()
    monkeypatch.setattr(features, "OVERHEAD", features.SLICE_CHARACTERS // 3)
    large = add_question(cast.assignment, "Count.", "One.")
    add_answers(large, [f"answer {n}" for n in range(8)])
    work_once()
    work_once()
    add_mark(cast.answer, 0)
    work_once()
    assert suggestion(cast.answer).credit == 0
    assert ScoringRequest.objects.get(question=large).priority == Priority.BATCH
    assert status.backlog().answers == 8


def test_a_long_job_moves_on_while_answers_keep_arriving(cast, score, texts_read, monkeypatch):
    monkeypatch.setattr(features, "OVERHEAD", features.SLICE_CHARACTERS // 3)
    add_answers(cast.question, [f"answer {n}" for n in range(8)])
    work_once()
    add_answers(cast.question, ["one more"])
    work_once()
    assert texts_read


@pytest.fixture
def no_encoder(settings, tmp_path):
    name, settings.ENCODER = settings.ENCODER, str(tmp_path / "absent")
    model_loader.cache_clear()
    yield name
    model_loader.cache_clear()


def test_sts_stands_in_until_the_encoder_arrives(cast, score, no_encoder, settings, client_of):
    look_for_work()
    model_loader().fetcher.join()
    model_loader().next_report = 0
    score()
    assert suggestion(cast.answer).method == "sts"
    page = client_of(cast.assistant).get(f"/assignments/{cast.assignment.pk}/")
    assert "there is no such folder" in page.text

    settings.ENCODER = no_encoder
    assert look_for_work()
    score()
    assert suggestion(cast.answer).method == "adaptive"
    assert not look_for_work()


def test_an_explanation_names_the_reference_and_a_similar_marked_answer(cast, score):
    partial, marked = add_answers(cast.question, ["It evaporates.", "It just evaporates."])
    add_mark(marked, 1)
    score()
    found = explain(partial)
    assert found.reference == cast.question.references.get()
    assert found.similar == [marked]


def test_no_trial_or_outdated_mark_waits_on_for_a_question_that_cannot_be_refreshed(cast, score, monkeypatch):
    add_mark(cast.answer, 1, kind=MarkKind.ACCEPTED)
    revise([cast.question.pk])
    cast.question.refresh_from_db()
    try_answers(cast.question, cast.instructor.user, ["It evaporates."])
    assert awaits_reassessment(cast.question)
    monkeypatch.setattr(adaptive, "refresh", lambda *args: 1 / 0)
    score()
    assert not cast.question.trials.get().is_pending
    assert not awaits_reassessment(cast.question)


def test_many_trials_are_scored_in_short_slices_and_change_no_suggestion(cast, answers, score):
    score()
    before = list(Suggestion.objects.order_by("pk").values())
    try_answers(cast.question, cast.instructor.user, [f"It evaporates in {n} hours." for n in range(6)])
    work_once()
    assert cast.question.trials.filter(credit=None).count() == 2
    score()
    assert not cast.question.trials.filter(credit=None).exists()
    assert list(Suggestion.objects.order_by("pk").values()) == before


def test_a_trial_answer_is_scored_and_follows_an_edit(cast, score):
    try_answers(cast.question, cast.instructor.user, ["A cat drinks it."])
    score()
    trials = trials_of(cast.question, cast.instructor.user)
    assert trials.get().credit < 0.5
    cast.question.references.update(text="A cat drinks it")
    revise([cast.question.pk])
    score()
    assert trials.get().credit == 1


def test_an_answer_is_not_accepted_unread_until_it_has_been_searched_for_contradictions(cast, score, rf):
    request = rf.get("/")
    request.session, request.user = {}, cast.instructor.user
    work_once()
    assert suggestion(cast.answer).credit > 0
    [(*_, doubts)] = outlook_for(request, cast.assignment).unread
    assert doubts
    score()
    [(*_, doubts)] = outlook_for(request, cast.assignment).unread
    assert not doubts


def test_an_entailment_model_that_cannot_be_loaded_costs_no_suggestion(cast, score, monkeypatch):
    def damaged(folder):
        raise ScoringError("damaged")

    monkeypatch.setattr(entailment, "load_entailment", damaged)
    score()
    assert suggestion(cast.answer).is_complete(cast.question)
    assert not suggestion(cast.answer).awaits_entailment
