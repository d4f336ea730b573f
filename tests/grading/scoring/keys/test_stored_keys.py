import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grading.scoring.keys import (
    Accepted,
    ChoiceKey,
    ExactKey,
    InvalidKey,
    NumberKey,
    Option,
    Value,
    key_from_json,
)

KEYS = [
    ChoiceKey([Option("a", "Oui", 1), Option("b", "Non", -1)], True, True, True),
    NumberKey([Value("1/3", "2%"), Value("3", credit=0.5)], "m/s", 0.9),
    ExactKey([Accepted("où*"), Accepted("ou", 0.5)], True, False, True, True),
]


@pytest.mark.parametrize("key", KEYS)
def test_a_key_comes_back_from_json(key):
    assert key_from_json(json.loads(json.dumps(key.to_json()))) == key


@pytest.mark.parametrize(
    ("make", "message", "row"),
    [
        (lambda: ChoiceKey([Option("a", "x", 1)]), "at least two", None),
        (lambda: ChoiceKey([Option("a", "x", 1), Option("b", " x")]), "same text", 1),
        (lambda: ChoiceKey([Option("a", "x", 1), Option("a", "y")]), "damaged", 1),
        (lambda: ChoiceKey([Option("a", "x", 0.5), Option("b", "y", 0.5)]), "must give full marks", None),
        (lambda: ChoiceKey([Option("a", "x", 0.5), Option("b", "y")], several=True), "add up", None),
        (lambda: NumberKey([Value("1"), Value("many")]), "“many” cannot be read as a number", 1),
        (lambda: NumberKey([Value("1", "-1")]), "below zero", 0),
        (lambda: NumberKey([Value("1")], "9**9"), "as a unit", None),
        (lambda: ExactKey([Accepted("x"), Accepted(" ")]), "empty", 1),
        (lambda: ExactKey([Accepted("x"), Accepted("y", float("nan"))]), "from 0 to 100", 1),
        (lambda: ExactKey([Accepted("x")] * 501), "at most 500", None),
        (lambda: key_from_json({"kind": "essay"}), "damaged", None),
    ],
)
def test_a_bad_key_names_the_cause_and_the_row(make, message, row):
    with pytest.raises(InvalidKey, match=message) as raised:
        make()
    assert raised.value.row == row


scalars = st.none() | st.booleans() | st.floats() | st.text(max_size=5)
anything = st.recursive(
    scalars, lambda each: st.lists(each) | st.dictionaries(st.text(max_size=5), each), max_leaves=4
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(KEYS), st.data())
def test_damaged_json_gives_a_working_key_or_a_clear_error(key, data):
    stored = key.to_json()
    rows = next(each for each in stored.values() if isinstance(each, list))
    part = data.draw(st.sampled_from([stored, *rows]))
    part[data.draw(st.sampled_from(sorted(part)))] = data.draw(anything)
    try:
        loaded = key_from_json(stored)
    except InvalidKey as error:
        assert error.template % error.params
    else:
        assert 0 <= (loaded.score("3").credit or 0) <= 1


def test_marking_by_a_key_loads_no_heavy_library():
    program = """
import sys
from grading.scoring.keys import NumberKey, Value
assert NumberKey([Value("1.5")], "ms").score("1,5 ms", "fr").credit == 1
assert not {"django", "numpy", "pint"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
