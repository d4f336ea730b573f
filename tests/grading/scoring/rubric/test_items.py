import random
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pytest

from grading.scoring.rubric.draft import draft_rubric
from grading.scoring.rubric.items import ItemInput, Rubric, add_up, most_points, points_of
from grading.scoring.rubric.splitting import sentence_spans
from grading.scoring.ticks.matching import maxima

LONG = "The tables of a switch hold the rules that together make up its"


def rubric_of(*items, caps=None):
    numbered = [ItemInput(at, "", Decimal(points), group) for at, (points, group) in enumerate(items, 1)]
    return Rubric(numbered, Decimal(4), caps or {})


def test_items_add_and_deduct_within_their_caps_and_the_points():
    items = [("0.1", ""), ("2", "any"), ("2", "any"), ("-1", "slips"), ("-1", "slips"), ("0", "")]
    rubric = rubric_of(*items, caps={"any": Decimal(3), "slips": Decimal("1.5")})
    sets = [set(), {1, 6, 99}, {1, 2, 3}, {2, 4, 5}, {1, 4}]
    assert [points_of(rubric, each) for each in sets] == [*map(Decimal, ["0", "0.1", "3.1", "0.5", "0"])]
    assert most_points(rubric) == Decimal("3.1")
    assert points_of(rubric_of(("3", ""), ("3", "")), {1, 2}) == 4


def test_a_rubric_that_adds_nothing_starts_from_full_marks():
    rubric = rubric_of(("-1.5", ""), ("-3", ""), ("0", ""))
    assert [points_of(rubric, each) for each in ({3}, {1}, {1, 2})] == [4, Decimal("2.5"), 0]


@pytest.mark.parametrize("seed", range(20))
def test_decimals_credits_and_arrays_give_the_same_sums(seed):
    draw = random.Random(seed)
    items = [(Decimal(draw.randint(-150, 250)) / 100, draw.choice(["", "a", "b"])) for _ in range(6)]
    rubric = rubric_of(*items, caps={"a": Decimal(draw.randint(1, 3))})
    ticks = np.random.default_rng(seed).random((6, 30)) < 0.5
    exact = [points_of(rubric, set((np.flatnonzero(own) + 1).tolist())) for own in ticks.T]
    assert all(isinstance(each, Decimal) and 0 <= each <= 4 for each in exact)
    assert 4 * add_up(rubric.in_credits(), ticks, np.clip) == pytest.approx([*map(float, exact)])


def test_pages_get_sums_and_drafts_without_numpy():
    code = "import sys, grading.scoring.rubric.draft; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("reference", "texts"),
    [
        ("It is cheap, e.g. in power. It costs 1.5 W.", ["It is cheap, e.g. in power", "It costs 1.5 W"]),
        ("Two causes:\n- heat\n2. -5 volts\n* heat", ["heat", "-5 volts"]),
        (f"{LONG}\nrouting logic.\nIt is fast", [f"{LONG} routing logic", "It is fast"]),
        (f"{LONG}\na) heat\nb) dust", [LONG, "heat", "dust"]),
        (f"{LONG.lower()}\nheat", [LONG.lower(), "heat"]),
        ("Heat\ndust", ["Heat", "dust"]),
        ("Causes: 1) heat, 2) dust", ["heat", "dust"]),
        ("It is set to 1. Then it grows.", ["It is set to 1", "Then it grows"]),
        ("水会膨胀。密度变小。", ["水会膨胀", "密度变小"]),
        (" \n", []),
    ],
)
def test_a_draft_has_an_item_for_each_sentence_and_list_item(reference, texts):
    assert [item.text for item in draft_rubric(reference, Decimal(4)).items] == texts


@pytest.mark.parametrize(
    ("maximum", "step", "points"),
    [("4", "0.5", "1.5 1.5 1"), ("1", "1", "0.34 0.33 0.33"), ("3.2", "1", "1 1 1.2")],
)
def test_a_draft_shares_out_all_the_points(maximum, step, points):
    draft = draft_rubric("One. Two. Three.", Decimal(maximum), Decimal(step))
    assert [item.points for item in draft.items] == [*map(Decimal, points.split())]


@pytest.mark.parametrize("seed", range(20))
def test_sentences_hold_the_whole_text_in_order(seed):
    draw = random.Random(seed)
    parts = ["ice ", "water. ", "\n", " ", "e.g. ", "冰。", "?", "x" * 500, "it floats on it; "]
    text = "".join(draw.choices(parts, k=seed * 4))
    assert "".join("".join(text[a:b].split()) for a, b in sentence_spans(text)) == "".join(text.split())


@pytest.mark.parametrize("seed", range(5))
def test_maxima_are_those_of_numpy(seed):
    draw = np.random.default_rng(seed)
    counts = draw.integers(1, seed + 2, 9)
    rows = draw.normal(size=(counts.sum(), 3))
    assert (maxima(rows, counts) == np.maximum.reduceat(rows, counts.cumsum() - counts)).all()
