import pytest
from django.urls import reverse

from grading.models import Priority, ScoringRequest, Suggestion
from grading.pipeline import slices
from grading.pipeline.explanations import explain
from grading.pipeline.failures import failures, retry_parts_left_out
from grading.pipeline.model_loader import model_loader
from grading.pipeline.trials import try_answers
from grading.pipeline.work import look_for_work, work_once
from grading.scoring.encoder.runtime import Encoder
from tests.cast import add_answers, add_mark, add_question
from tests.grading.pipeline.test_scoring import no_encoder  # noqa: F401
from tests.grading.scoring.faulty import fail_on_poison


def credit(answer):
    return Suggestion.objects.get(answer=answer).credit


def overview(cast, client_of):
    return client_of(cast.assistant).get(f"/assignments/{cast.assignment.pk}/").text


@pytest.mark.parametrize("encoder", ["ready", "missing"])
def test_a_reference_that_fails_is_left_out_and_named(cast, score, client_of, monkeypatch, encoder, request):
    if encoder == "missing":
        request.getfixturevalue("no_encoder")
    fail_on_poison(monkeypatch)
    cast.question.references.create(text="It is <b>poison</b>.", percent=0)
    try_answers(cast.question, cast.instructor.user, ["It evaporates."])
    score()
    assert credit(cast.answer) > 0
    assert cast.question.trials.get().credit > 0
    assert "It is &lt;b&gt;poison&lt;/b&gt;." in overview(cast, client_of)


def test_an_explanation_skips_a_reference_that_was_left_out(cast, score, monkeypatch):
    fail_on_poison(monkeypatch)
    cast.question.references.update(text="poison")
    readable = cast.question.references.create(text="It evaporates.")
    score()
    assert explain(cast.answer).reference == readable


def test_a_question_whose_text_fails_is_scored_without_it_until_a_retry(cast, score, client_of, monkeypatch):
    question = add_question(cast.assignment, "Why is it poison?", "It is bitter.")
    [answer] = add_answers(question, ["It tastes bitter."])
    fail_on_poison(monkeypatch)
    score()
    assert credit(answer) > 0
    assert "Scoring failed on the text of the question" in overview(cast, client_of)
    assert not look_for_work()

    monkeypatch.undo()
    retry_parts_left_out()
    score()
    assert failures() == []


def test_the_pages_lead_to_an_answer_that_fails_until_it_is_marked(cast, score, client_of, monkeypatch):
    fail_on_poison(monkeypatch)
    [bad] = add_answers(cast.question, ["It is poison."])
    score()
    link = reverse("answers", args=[cast.question.pk]) + "?show=failed"
    assert link in overview(cast, client_of)
    listed = client_of(cast.assistant).get(link).text
    assert (bad.text in listed, cast.answer.text in listed) == (True, False)
    add_mark(bad, 0)
    assert link not in overview(cast, client_of)


def test_long_references_are_encoded_once_in_short_slices(cast, score, monkeypatch):
    score()
    assert model_loader().scorer()
    encoded, read = [], Encoder.read
    monkeypatch.setattr(Encoder, "read", lambda self, texts: encoded.extend(texts) or read(self, texts))
    monkeypatch.setattr(slices, "SLICE_CHARACTERS", 500)
    question = add_question(cast.assignment, "Count.", "One.")
    for number in range(5):
        question.references.create(text=f"reference {number} " + "and so on " * 30)
    answers = add_answers(question, ["two", "three"])
    try_answers(question, cast.instructor.user, ["four"])
    work_once()
    work_once()
    assert ScoringRequest.objects.get(question=question).priority == Priority.BATCH
    assert sum(map(len, encoded)) <= 500
    score()
    assert len(encoded) == len(set(encoded)) == 10
    assert None not in [*map(credit, answers), question.trials.get().credit]
