from grading.scoring.flags import decide, examine
from grading.scoring.types import Flag, ReferenceInput

REFERENCE = "The motor will run."


def last_flags(marked, answer, credit=1.0, muted=()):
    findings = examine("What will happen?", [ReferenceInput(REFERENCE)], [*marked, answer])
    return decide(findings, [*marked.values(), None], [credit] * len(findings), frozenset(muted))[-1]


def test_a_doubt_is_a_flag_only_on_an_answer_that_looks_right():
    assert last_flags({}, "The motor will not run") == (Flag.NEGATION,)
    assert last_flags({}, "The motor will not run", credit=0.1) == ()


def test_a_marked_answer_has_no_flag():
    findings = examine("", [ReferenceInput(REFERENCE)], ["The motor will not run"])
    assert decide(findings, [0.0], [1.0]) == [()]


def test_a_muted_kind_is_left_out_and_no_other():
    assert last_flags({}, "The motor will not run", muted=[Flag.NEGATION]) == ()
    assert last_flags({}, "The motor will not run", muted=[Flag.NUMBER]) == (Flag.NEGATION,)


def test_a_full_mark_excuses_the_same_difference_and_no_other():
    assert last_flags({}, "the motor will work!") == (Flag.CHANGED_WORD,)
    assert last_flags({"The motor will work.": 1.0}, "the motor will work!") == ()
    assert last_flags({"The motor will work.": 0.6}, "the motor will work!") == (Flag.CHANGED_WORD,)
    assert last_flags({"The motor will work.": 1.0}, "the motor will stop") == (Flag.CHANGED_WORD,)


def test_one_generous_mark_does_not_outweigh_a_strict_one():
    marked = {"The motor will not run": 1.0, "It will not run": 0.0}
    assert last_flags(marked, "The motor can't run") == (Flag.NEGATION,)
