import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grading.scoring.stopping import Target, Unread, allowed_off, is_off, outlook


def unread(count, risk, name="a", mark=1):
    return [Unread((name, number), mark, risk, False) for number in range(count)]


@pytest.mark.parametrize(
    ("mark", "suggestion", "off"), [(1, 0.8, False), (0.8, 0.6, False), (0.1, 0.3, False), (0.75, 1, True)]
)
def test_a_mark_is_off_beyond_a_fifth_of_the_points(mark, suggestion, off):
    assert is_off(mark, suggestion) == is_off(suggestion, mark) == off


def test_the_surest_are_accepted_until_the_target_is_spent():
    found = outlook([*unread(200, 0.25, "unsure"), *unread(160, 0.125)], class_size=1000, marks=640)
    assert (found.expected_off, found.acceptable_off, found.to_read) == (70, 50, 80)
    assert {each.key for each in unread(160, 0.125)} <= found.acceptable


def test_what_was_accepted_earlier_counts_against_the_target():
    assert outlook(unread(100, 0.25), 1000, 500, accepted_off=45).to_read == 80
    assert outlook(unread(100, 0.25), 1000, 500, accepted_off=60).to_read == 100


def test_nothing_is_accepted_before_the_course_has_twenty_marks():
    before, after = (outlook(unread(50, 0.01), 1000, marks) for marks in (17, 20))
    assert (before.acceptable, before.marks_lacking) == (frozenset(), 3)
    assert (after.to_read, after.marks_lacking) == (0, 0)


def test_equal_answers_are_read_once_and_each_counts_as_off():
    found = outlook([Unread("same", 1, 0.25, False)] * 400, 1000, 100)
    assert (found.expected_off, found.to_read) == (100, 1)


def test_only_a_small_class_keeps_a_margin_for_luck():
    assert [round(allowed_off(size, Target.FIVE), 1) for size in (0, 20, 120, 1000)] == [0, 0, 4.1, 50]


answers = st.builds(
    Unread,
    st.integers(0, 30),
    st.sampled_from([None, 0, 0.5, 1]),
    st.none() | st.floats(0, 0.4),
    st.booleans(),
)


@settings(derandomize=True, deadline=None)
@given(st.lists(answers), st.integers(0, 300), st.integers(0, 60), st.sampled_from(Target))
def test_whatever_is_accepted_is_sure_and_within_the_target(answers, read, marks, target):
    found = outlook(answers, len(answers) + read, marks, target)
    accepted = [each for each in answers if each.key in found.acceptable]
    assert all(each.risk <= 0.25 and not each.is_flagged and marks >= 20 for each in accepted)
    assert all(each.mark == 1 or (target != Target.FULL_MARKS and each.mark >= 0) for each in accepted)
    assert sum(each.risk for each in accepted) == pytest.approx(found.acceptable_off)
    assert found.acceptable_off <= target.share * (len(answers) + read)
    assert found.to_read == len({each.key for each in answers} - found.acceptable)

    rest = [each for each in answers if each.key not in found.acceptable]
    again = outlook(rest, len(answers) + read, marks, target, found.acceptable_off)
    assert again.acceptable_off == pytest.approx(0)


def test_pages_can_use_the_rule_without_loading_numpy():
    code = "import sys, grading.scoring.stopping; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
