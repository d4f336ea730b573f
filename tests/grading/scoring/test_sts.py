import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import literal_sts
from benchmarks.sts_paper import PAPER_STS, by_assignment
from courses.formats.answer_sheet import read_answer_sheet
from grading.management.sheets import course_of
from grading.scoring.methods import suggest
from grading.scoring.sts import Corpus
from grading.scoring.sts.soc_pmi import SocPmi
from grading.scoring.sts.strings import string_similarity
from grading.scoring.sts.texts import text_similarities
from tests.datasets import dataset

seeded = settings(derandomize=True, deadline=None, max_examples=60)
VOCABULARY = [a + b for a in ("st", "sta", "qu", "l", "arr", "tr") for b in ("ack", "eue", "ist", "ay", "")]


def zipf_texts(seed, count):
    """Texts in which some words are frequent enough to have neighbours."""
    chance = random.Random(seed)
    weights = [1 / rank for rank in range(1, len(VOCABULARY) + 1)]
    return [chance.choices(VOCABULARY, weights, k=chance.randrange(9)) for _ in range(count)]


def test_the_worked_examples_string_matrix():
    alpha = string_similarity(["simulate", "behaviour"], ["simulates", "behavior"])
    assert alpha == pytest.approx(np.array([[0.88, 0.00516], [0.0163, 0.7425]]), abs=5e-6)


@pytest.mark.parametrize("w_f", [0, 0.4])
def test_the_worked_examples_score(w_f):
    common = ["portion", "desired", "software", "product"]
    p, r = ["simulate", "behaviour", *common], ["simulates", "behavior", *common]
    semantic = np.array([[1, 0.16667], [0, 0.30769]])
    s = text_similarities([p], [r], lambda a, b: 0.5 * string_similarity(a, b) + 0.5 * semantic, w_f)
    assert s.item() == pytest.approx(0.91085, abs=5e-6)


@seeded
@given(*[st.lists(st.text("abé冰", min_size=1, max_size=40), min_size=1, max_size=4)] * 2)
def test_string_similarity_follows_the_equations(r, s):
    assert string_similarity(r, s) == pytest.approx(
        np.array([[literal_sts.alpha(a, b) for b in s] for a in r])
    )


@pytest.mark.parametrize("seed", range(5))
def test_soc_pmi_follows_the_equations(seed):
    texts, asked = zipf_texts(seed, 80), [*VOCABULARY, "unseen"]
    literal = literal_sts.LiteralSts(texts)
    expected = np.array([[literal.sim(a, b) for b in asked] for a in asked])
    assert np.count_nonzero(expected) > len(asked) ** 2 / 3
    assert SocPmi(texts).similarity(asked, asked) == pytest.approx(expected)


@seeded
@given(
    st.lists(st.lists(st.sampled_from(VOCABULARY), max_size=9), min_size=3, max_size=7),
    st.integers(0, 60),
    st.sampled_from([0, 0.3]),
)
def test_text_similarity_follows_the_equations(texts, corpus_size, w_f):
    everything = zipf_texts(corpus_size, corpus_size) + texts[:-1]
    literal = literal_sts.LiteralSts(everything)
    expected = [[literal.s(p, r, w_f) for p in texts[:2]] for r in texts]
    written = [" ".join(text) for text in texts]
    s = Corpus(map(" ".join, everything), "xx").similarities(written, written[:2], w_f)
    assert s == pytest.approx(np.array(expected))
    assert ((s >= 0) & (s <= 1)).all()


def test_a_score_does_not_depend_on_its_batch():
    texts = [" ".join(text) for text in zipf_texts(0, 300)]
    corpus = Corpus(texts, "xx")
    alone = [corpus.similarities([text], ["stack list"]).item() for text in texts[::20]]
    assert corpus.similarities(texts, ["stack list"])[::20, 0] == pytest.approx(alone)


def test_equal_words_count_to_the_end_of_a_long_text():
    long = " ".join(f"w{number}" for number in range(2000))
    assert Corpus([long], "en").similarities([long, f"{long} stack"], [long])[:, 0] == pytest.approx(1, 1e-3)


def test_table_1_is_reached():
    sheet = read_answer_sheet(dataset("mohler2009.csv").read_bytes())
    credits = [[each.credit for each in question] for question in suggest(course_of(sheet), "sts-paper")]
    (r, error), (paper_r, paper_error) = (
        np.array([*table.values()]).T for table in (by_assignment(sheet, credits), PAPER_STS)
    )
    assert r.mean() >= paper_r.mean()
    assert (r >= paper_r - 0.05).all()
    assert (error <= paper_error).all()
