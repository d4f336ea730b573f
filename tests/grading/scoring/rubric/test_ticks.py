"""On an invented, model-labelled question."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

from grading.scoring.adaptive import load_prior, read_course, read_sentences, refresh, sentences_to_read
from grading.scoring.rubric.items import ItemInput, Rubric, points_of, probable_fits
from grading.scoring.stopping import MOST_RISK
from grading.scoring.types import (
    AnswerInput,
    CourseInput,
    OpinionInput,
    PastExample,
    QuestionInput,
    ReferenceInput,
)

OXYGEN, GERMS, CLOTS, FOOD, PRAISE = 11, 7, 30, 4, 5
SAYINGS = {
    OXYGEN: ["Red cells carry oxygen to the tissues.", "It brings oxygen from the lungs to the body."],
    GERMS: ["White cells fight germs and infections.", "It protects us by fighting infection."],
    CLOTS: ["Platelets make clots that close a wound.", "It clots, so that a wound stops bleeding."],
    FOOD: ["Blood digests the food in the stomach.", "It also digests all our food."],
}
ADDING = [
    ItemInput(OXYGEN, "Carries oxygen around the body", 0.5),
    ItemInput(GERMS, "Fights infection", 0.25),
    ItemInput(CLOTS, "Clots to close wounds", 0.25),
]
DEDUCTION = ItemInput(FOOD, "Says that blood digests food", -0.25)
COMMENT = ItemInput(PRAISE, "Well explained", 0.0)
RUBRIC = Rubric([*ADDING, DEDUCTION, COMMENT], 1.0)
REFERENCE = "Blood carries oxygen, fights infection and clots to close wounds."
TRUTH = {
    " ".join(SAYINGS[item][wording] for item in items): frozenset(items)
    for wording in (0, 1)
    for size in (1, 2, 3, 4)
    for items in combinations(SAYINGS, size)
}
TEXTS = list(TRUTH)
FIRST_WORDING, SECOND_WORDING = TEXTS[:15], TEXTS[15:]
RESPELT = "  " + TEXTS[10].upper().replace(". ", ".\n\n\n\n\n\n")
RESPACED = TEXTS[10].replace(". ", ".   ")
ODD = ["", "?", "冰", REFERENCE, RESPELT, RESPACED]


def marked(text, items=RUBRIC.items):
    ids = frozenset(item.id for item in items)
    return AnswerInput(text, points_of(RUBRIC, TRUTH[text]), TRUTH[text] & ids, ids - TRUTH[text])


def question_of(answers, rubric=RUBRIC, past=()):
    return QuestionInput(
        "What does blood do?", [ReferenceInput(REFERENCE)], answers, rubric=rubric, past=past
    )


def ticked(suggestion):
    return {tick.item for tick in suggestion.ticks if tick.is_ticked}


@pytest.fixture(scope="module")
def stored(encoder):
    question = question_of([AnswerInput(text) for text in TEXTS + ODD])
    texts = sentences_to_read(question)
    sentences = dict(zip(texts, read_sentences(texts, encoder, "en"), strict=True))
    return read_course(CourseInput([question]), encoder)[0], sentences


@pytest.fixture(scope="module")
def score(encoder, stored):
    """score(marked answers) gives the suggestion of every text."""
    prior = load_prior(encoder.folder)

    def score(given=(), rubric=RUBRIC, texts=TEXTS + ODD, past=()):
        by_text = {answer.text: answer for answer in given}
        question = question_of([by_text.get(text, AnswerInput(text)) for text in texts], rubric, past)
        return dict(zip(texts, refresh(question, stored[0], [], prior, stored[1]).suggestions, strict=True))

    return score


def test_with_no_marks_items_are_ticked_and_show_their_sentences(score):
    suggestions = score()
    right = [(tick.item in TRUTH[t]) == tick.is_ticked for t in TEXTS for tick in suggestions[t].ticks[:3]]
    assert sum(right) >= 0.85 * len(right)
    for text in TEXTS:
        for tick in suggestions[text].ticks:
            if tick.item in TRUTH[text]:
                assert text[tick.start : tick.end] in SAYINGS[tick.item]


def test_an_equal_answer_gets_the_same_ticks_with_its_own_sentences(score):
    suggestions = score()
    assert ticked(suggestions[RESPELT]) == ticked(suggestions[TEXTS[10]])
    quoted = [RESPELT[tick.start : tick.end] for tick in suggestions[RESPELT].ticks[:3]]
    assert quoted == [SAYINGS[item.id][0].upper() for item in ADDING]


def test_a_blank_earns_nothing_and_the_reference_everything(score):
    suggestions = score()
    assert (ticked(suggestions[""]), suggestions[""].mark) == (set(), 0)
    assert (ticked(suggestions[REFERENCE]), suggestions[REFERENCE].mark) == ({OXYGEN, GERMS, CLOTS}, 1)


def test_a_deduction_is_suggested_only_once_markers_have_used_it(score):
    once = [marked(text) for text in FIRST_WORDING[:4]]
    for suggestions in (score(), score(once)):
        assert not any(ticked(suggestions[text]) & {FOOD, PRAISE} for text in TEXTS[4:])
    taught = score([marked(text) for text in TEXTS[:-2]])
    assert all(ticked(taught[text]) == TRUTH[text] for text in TEXTS[-2:])


def test_an_item_follows_its_marker(score):
    strict = [
        replace(a, ticked=a.ticked - {GERMS}, unticked=a.unticked | {GERMS}) for a in map(marked, TEXTS)
    ]
    text = SAYINGS[GERMS][1]
    assert GERMS in ticked(score([marked(each) for each in TEXTS if each != text])[text])
    assert GERMS not in ticked(score([answer for answer in strict if answer.text != text])[text])


def test_an_item_added_later_is_offered_for_the_marked_answers_that_it_fits(score):
    suggestions = score([marked(text, ADDING[:2]) for text in TEXTS[:-1]])
    fits = probable_fits(CLOTS, {text: suggestions[text].ticks for text in TEXTS[:-1]})
    deserving = {text for text in TEXTS[:-1] if CLOTS in TRUTH[text]}
    assert set(fits[: len(deserving)]) == deserving
    assert probable_fits(OXYGEN, {text: suggestions[text].ticks for text in TEXTS[:-1]}) == []
    assert suggestions[TEXTS[-1]].risk > MOST_RISK


def test_a_rubric_that_adds_nothing_leaves_the_whole_answer_suggestions(score):
    given = [marked(text) for text in FIRST_WORDING]
    plain, deducting = score(given, None), score(given, Rubric([DEDUCTION, COMMENT], 1.0))
    assert {text: replace(each, ticks=()) for text, each in deducting.items()} == plain
    assert score(given, Rubric([], 1.0)) == plain


def test_only_a_question_with_a_rubric_needs_sentences():
    assert sentences_to_read(question_of([AnswerInput("It clots.")], None)) == []


@pytest.mark.parametrize("seed", range(30))
def test_the_ticks_add_up_to_the_mark_whatever_the_rubric_and_the_order(score, seed):
    draw = random.Random(seed)
    items = [
        ItemInput(at, draw.choice(RUBRIC.items).text, draw.randint(-4, 9) / 12, draw.choice(["", "any"]))
        for at in range(draw.randint(1, 12))
    ]
    rubric = Rubric([*items, replace(ADDING[0], id=50)], 1.0, {"any": 0.5})
    texts, given = draw.sample(TEXTS + ODD[:-1], draw.choice([1, 2, 8, 30])), []
    for text in texts[: len(texts) // 2]:
        seen = frozenset(item.id for item in items if draw.random() < 0.8)
        ticks = frozenset(item for item in seen if draw.random() < 0.5)
        given.append(AnswerInput(text, draw.choice([None, draw.random()]), ticks, seen - ticks))

    suggestions = score(given, rubric, texts)

    assert suggestions.keys() == set(texts)
    for answer in given:
        assert ticked(suggestions[answer.text]) & (answer.ticked | answer.unticked) == answer.ticked
    for text in set(texts) - {answer.text for answer in given if answer.mark is not None or not answer.text}:
        each = suggestions[text]
        assert each.mark == pytest.approx(points_of(rubric, ticked(each)), abs=1e-5)
        assert 0 <= each.risk <= 1
        assert all(0 <= tick.chance <= 1 and 0 <= tick.start <= tick.end <= len(text) for tick in each.ticks)
    backwards = score(given, rubric, texts[::-1])
    assert all(backwards[text].ticks == suggestions[text].ticks for text in texts)


def past_of(answers, stored):
    return [PastExample(stored[0][a.text], a.mark, stored[1][a.text], a.ticked, a.unticked) for a in answers]


@pytest.mark.parametrize("rubric", [RUBRIC, None])
def test_last_terms_examples_teach_as_its_answers_did(score, stored, rubric):
    given = [marked(text) for text in FIRST_WORDING]
    original = score(given, rubric, TEXTS)
    copy = score([], rubric, SECOND_WORDING, past_of(given, stored))
    for text in SECOND_WORDING:
        assert copy[text].credit == pytest.approx(original[text].credit, abs=0.02)
        assert copy[text].priority <= 1


def test_an_equal_answer_gets_last_terms_mark_until_it_is_marked(score, stored):
    past = past_of([marked(TEXTS[10])], stored)
    repeated = score(texts=[RESPACED], past=past)[RESPACED]
    assert (repeated.mark, ticked(repeated)) == (1, TRUTH[TEXTS[10]])
    now = AnswerInput(RESPACED, 0.5, frozenset({OXYGEN}), frozenset({GERMS, CLOTS}))
    overruled = score([now], texts=[RESPACED, TEXTS[10]], past=past)[TEXTS[10]]
    assert (overruled.mark, ticked(overruled)) == (0.5, {OXYGEN})


def test_last_terms_mark_is_in_doubt_once_the_same_words_in_capitals_get_another(score, stored):
    now = AnswerInput(RESPELT, 0.5, frozenset({OXYGEN}), frozenset({GERMS, CLOTS}))
    doubted = score([now], texts=[RESPELT, TEXTS[10]], past=past_of([marked(TEXTS[10])], stored))[TEXTS[10]]
    assert doubted.risk == 1


def test_examples_with_no_sentences_still_teach_the_marks(score, stored):
    past = [PastExample(stored[0][text], 0) for text in FIRST_WORDING]
    before, after = score(texts=SECOND_WORDING), score(texts=SECOND_WORDING, past=past)
    assert all(after[text].credit < before[text].credit for text in SECOND_WORDING[4:])


def test_a_models_ticks_count_as_far_as_they_match_the_markers(score):
    def chances_of_right_ticks(model_ticks):
        def opinion(text):
            return OpinionInput(points_of(RUBRIC, TRUTH[text]), model_ticks(TRUTH[text]))

        answers = [*map(marked, FIRST_WORDING), *map(AnswerInput, SECOND_WORDING)]
        scored = score([replace(each, opinion=opinion(each.text)) for each in answers])
        assert all(scored[text].mark == points_of(RUBRIC, ticked(scored[text])) for text in SECOND_WORDING)
        pairs = [(tick, tick.item in TRUTH[text]) for text in SECOND_WORDING for tick in scored[text].ticks]
        return sum(tick.chance if is_due else 1 - tick.chance for tick, is_due in pairs)

    unasked = chances_of_right_ticks(lambda truth: None)
    assert chances_of_right_ticks(lambda truth: truth) > unasked + 1
    assert chances_of_right_ticks(lambda truth: frozenset(SAYINGS) - truth) > unasked - 1
