from random import Random

import pytest

from benchmarks.planted_copies import reword
from grading.copying.wording import QuestionAnswers, similar_pairs
from tests.grading.copying.texts import ORDINARY, ORIGINAL, REWORDED

VOCABULARY = [f"word{n}" for n in range(2000)]


def listed(*questions, given=()):
    by_id = {at: QuestionAnswers(given, dict(enumerate(texts))) for at, texts in enumerate(questions)}
    return {frozenset([pair.student, pair.other]) for pair in similar_pairs(by_id)}


def random_text(random, length):
    return " ".join(random.choices(VOCABULARY, k=length))


def test_wording_from_the_question_or_a_reference_is_no_evidence():
    assert listed([ORIGINAL, REWORDED, *ORDINARY]) == {frozenset([0, 1])}
    assert listed([ORIGINAL, REWORDED, *ORDINARY], given=[ORIGINAL]) == set()


def test_a_small_group_is_listed_whole_but_much_of_the_class_is_not():
    others = [random_text(Random(seed), 20) for seed in range(24)]
    assert set().union(*listed([ORIGINAL] * 7 + others)) == set(range(7))
    assert listed([ORIGINAL] * 12 + others) == set()


def test_short_answers_count_only_when_several_are_the_same():
    short = "Restless molecules keep jostling until some lucky ones escape upwards"
    question = [short, short, *ORDINARY]
    assert listed(question) == set()
    assert listed(question, question, question) == {frozenset([0, 1])}


def test_one_long_passage_is_found_in_answers_that_otherwise_differ():
    random = Random(0)
    assert listed([f"{random_text(random, 150)} {ORIGINAL} {random_text(random, 50)}" for _ in "ab"])


def test_a_script_without_spaces_is_compared():
    text = "水面附近的分子不断碰撞，直到少数获得足够的速度逃逸，干燥的微风随即把它们带走。"
    assert listed([text, text.replace("干燥的", ""), "水蒸发了", "太阳很热"]) == {frozenset([0, 1])}


@pytest.mark.parametrize("seed", range(20))
def test_only_the_copy_is_listed_in_any_order_and_its_spans_hold_shared_words(seed):
    random = Random(seed)
    texts = [random_text(random, random.randrange(60)) for _ in range(40)] + ["", "?!", "a"]
    original = random_text(random, random.randrange(25, 80))
    copy = reword(original, VOCABULARY, random)
    texts += [original, copy.upper()]
    random.shuffle(texts)
    [pair] = similar_pairs({1: QuestionAnswers([], dict(enumerate(texts)))})
    one, other = texts[pair.student].lower(), texts[pair.other].lower()
    assert {one, other} == {original, copy}
    [passages] = pair.passages
    edges = [edge for span in passages.spans for edge in span]
    assert edges and edges == sorted(edges)
    assert all(set(one[start:end].split()) <= set(other.split()) for start, end in passages.spans)
