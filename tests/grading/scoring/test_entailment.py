from dataclasses import replace

import pytest
from django.conf import settings

from grading.scoring import adaptive, entailment
from grading.scoring.encoder import DEFAULT_ENCODER, load_encoder
from grading.scoring.types import AnswerInput, CourseInput, Flag, QuestionInput, ReferenceInput, ScorerOutput

REFERENCE = "Metals have free electrons that can move through the lattice."
REWORDED = "Their electrons are fixed in place in the lattice."
RIGHT = "Electrons move freely in a metal."


@pytest.fixture(scope="module")
def model():
    return entailment.load_entailment(settings.MODELS_DIR)


def question_of(*answers, references=(REFERENCE,)):
    answers = [each if isinstance(each, AnswerInput) else AnswerInput(each) for each in answers]
    return QuestionInput("Why do metals conduct?", [ReferenceInput(text) for text in references], answers)


def flags(model, question):
    before = [ScorerOutput(0.8, "adaptive", group=1, risk=0.1)] * len(question.answers)
    return [each.flags for each in entailment.with_contradictions(model, question, before)]


def test_a_reworded_contradiction_is_flagged_and_leaves_its_group_with_its_credit(model):
    before = [ScorerOutput(0.8, "adaptive", group=1, risk=0.1)] * 3
    after = entailment.with_contradictions(model, question_of(RIGHT, REWORDED, REWORDED.upper()), before)
    assert after == [before[0], *[replace(before[0], flags=(Flag.CONTRADICTION,), group=2)] * 2]


def test_an_answer_that_a_person_must_read_or_that_earns_nothing_is_not_searched():
    suggestions = [
        ScorerOutput(0.8, "adaptive", risk=0.25),
        ScorerOutput(0.8, "adaptive", risk=0.26),
        ScorerOutput(0.8, "adaptive", risk=0.1, flags=(Flag.NEGATION,)),
        ScorerOutput(0.1, "adaptive", risk=0.1),
        ScorerOutput(0.3, "adaptive", mark=0, risk=0.1),
        ScorerOutput(1, "adaptive", risk=0),
    ]
    assert entailment.about_to_pass(question_of(*[REWORDED] * 5, REFERENCE), suggestions) == [0]


def test_it_can_be_muted(model):
    assert flags(model, replace(question_of(REWORDED), muted_flags=frozenset([Flag.CONTRADICTION]))) == [()]


def test_a_full_mark_for_a_contradiction_shows_that_the_model_misreads_the_question(model):
    assert flags(model, question_of(REWORDED, AnswerInput("The electrons are stuck in place.", 1.0))) == [
        (),
        (),
    ]


def test_an_answer_may_contradict_one_reference_if_it_agrees_with_another(model):
    assert flags(model, question_of(REWORDED, references=[REFERENCE, "The electrons are fixed."])) == [()]


def test_blanks_long_answers_and_questions_with_no_reference_are_left_alone(model):
    assert flags(model, question_of("", REWORDED * 200)) == [(), ()]
    assert flags(model, question_of(REWORDED, references=[])) == [()]


def test_a_probability_does_not_depend_on_its_batch(model):
    pairs = [(text, REFERENCE) for text in (REWORDED, RIGHT, f"{RIGHT} Mostly.", "No")]
    assert model.contradiction(pairs) == [model.contradiction([pair])[0] for pair in pairs]


def test_stored_readings_carry_the_flag_into_every_later_refresh(model):
    encoder, question = load_encoder(DEFAULT_ENCODER, settings.MODELS_DIR), question_of(RIGHT, REWORDED)
    (stored,) = adaptive.read_course(CourseInput([question]), encoder)
    texts, readings = list(stored), list(stored.values())
    reread = entailment.reread(model, question.references, texts, readings)
    assert [text for text, new in zip(texts, reread, strict=True) if new != stored[text]] == [REWORDED]
    assert entailment.reread(model, question.references, texts, reread) == reread
    prior = adaptive.load_prior(encoder.folder)
    refreshed = adaptive.refresh(question, dict(zip(texts, reread, strict=True)), [], prior)
    assert [each.flags for each in refreshed.suggestions] == [(), (Flag.CONTRADICTION,)]
