from dataclasses import replace

import pytest

from grading.scoring import adaptive
from grading.scoring.adaptive import explain, load_prior, process, refresh, texts_to_read
from grading.scoring.sts import Corpus
from grading.scoring.types import CourseInput, ReferenceInput
from tests.grading.scoring.adaptive.lesson import BLOOD, ICE, asking, lesson, marked


def readings_of(question, encoder, course=None):
    texts, corpus = texts_to_read(question), Corpus.of(course or CourseInput([question]))
    return {text: adaptive.read(question, [text], encoder, corpus)[0] for text in texts}


@pytest.fixture(scope="module")
def readings(encoder):
    return [readings_of(question, encoder, lesson()) for question in lesson().questions]


@pytest.fixture(scope="module")
def prior(encoder):
    return load_prior(encoder.folder)


def test_the_stages_give_what_the_whole_course_gives(encoder, readings, prior):
    course, done = lesson({"Because it is cold.": 0, "They carry things around.": 0.5}), []
    pairs = list(zip(course.questions, readings, strict=True))
    summaries = [refresh(*pair, [], prior).summary for pair in pairs]
    staged = [refresh(*pair, [other], prior) for pair, other in zip(pairs, summaries[::-1], strict=True)]

    whole = adaptive.suggest(course, encoder, done.append)

    for own, refreshed in zip(whole, staged, strict=True):
        assert [each.credit for each in own] == pytest.approx(
            [each.credit for each in refreshed.suggestions], abs=1e-3
        )
    assert [each.summary for each in staged] == summaries
    assert sum(done) == len(ICE) + len(BLOOD)


def test_readings_may_come_from_the_database_as_memory_views(readings, prior):
    question = lesson(ICE).questions[0]
    views = {text: memoryview(data).cast("c") for text, data in readings[0].items()}
    assert refresh(question, views, [], prior) == refresh(question, readings[0], [], prior)
    assert explain(question, "I don't know", views) == explain(question, "I don't know", readings[0])


def test_a_summary_from_another_prior_is_ignored(readings, prior):
    ice, blood = lesson(ICE).questions
    stale = refresh(ice, readings[0], [], replace(prior, fitted_on=["other"])).summary
    assert refresh(blood, readings[1], [stale, None], prior) == refresh(blood, readings[1], [], prior)


def test_a_summary_stored_by_the_first_release_is_ignored(readings, prior):
    blood = lesson().questions[1]
    stored = f"{prior.digest} AACAPw== AACAPw== ADwAPAA8ADw="
    assert refresh(blood, readings[1], [stored], prior) == refresh(blood, readings[1], [], prior)


def test_marks_given_to_one_group_teach_as_one(encoder, prior):
    alike = [
        "There is air trapped inside it.",
        "There is some air trapped inside it.",
        "there is air trapped inside it",
    ]
    question = asking(
        "Why does ice float?", ["It is less dense than water."], [*alike, "Its density is lower."]
    )
    readings = readings_of(question, encoder)
    one, every = (
        refresh(marked(question, dict.fromkeys(texts, 0)), readings, [], prior).suggestions
        for texts in (alike[:1], alike)
    )
    assert len({each.group for each in every[:3]}) == 1
    assert every[-1].credit == pytest.approx(one[-1].credit, abs=0.01)
    assert every[-1].priority == one[-1].priority > 1


def test_past_the_most_examples_every_mark_is_still_kept_and_the_rest_learn(readings, prior, monkeypatch):
    monkeypatch.setattr(process, "MOST_EXAMPLES", 4)
    first, *others = ICE
    refreshed = refresh(lesson(dict.fromkeys(others, 0.1)).questions[0], readings[0], [], prior)
    assert [each.credit for each in refreshed.suggestions[1:]] == [0.1] * len(others)
    assert (
        refreshed.suggestions[0].credit
        < refresh(lesson().questions[0], readings[0], [], prior).suggestions[0].credit - 0.2
    ), first


def test_the_explanation_names_the_closest_reference_of_most_credit(encoder):
    reference = "PLANTS take in sunlight,  and they release oxygen."
    answer = "It absorbs light from the sun."
    question = asking(
        "What do plants do in photosynthesis?", [ReferenceInput("They breathe.", 0), reference], [answer]
    )

    explanation = explain(question, answer, readings_of(question, encoder))

    assert explanation.reference == 1


def test_the_explanation_shows_the_closest_marked_answers(readings):
    marks = {
        "There are bubbles of air trapped in the ice.": 0,
        "I don't know": 0,
        "because the ice is less dense": 1,
    }
    question = lesson(marks).questions[0]
    similar = explain(question, "It has air bubbles trapped inside.", readings[0]).similar
    shown = [question.answers[each.index].text for each in similar]
    assert shown[0] == "There are bubbles of air trapped in the ice."
    assert set(shown) <= marks.keys() - {"I don't know"}


def test_with_no_reference_none_is_the_closest(encoder):
    question = asking("Why?", [], ["Because."])
    assert explain(question, "Because.", readings_of(question, encoder)) == adaptive.Explanation(None, [])
