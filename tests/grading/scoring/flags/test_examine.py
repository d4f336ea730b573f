import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grading.scoring.flags import Finding, examine
from grading.scoring.types import Flag, ReferenceInput
from tests.grading.scoring.flags.probes import read_probes

PIECES = [
    "the",
    "a",
    "A",
    "is",
    "not",
    "no",
    "yes",
    "or",
    "and",
    "but",
    "than",
    "by",
    "from",
    "to",
    "because",
    "more",
    "less",
    "hot",
    "cold",
    "ice",
    "water",
    "melts",
    "unstable",
    "stable\n",
    "",
    "",
    "",
    "one",
    "two",
    "twenty",
    "hundred",
    "half",
    "0",
    "1",
    "2.",
    "1)",
    "3.5",
    "1,000",
    "-4",
    "1/2",
    "1e400",
    "%",
    "kg",
    "mW",
    "m",
    "x",
    "=",
    "<",
    "+",
    "/",
    "^",
    "(",
    ")",
    "O(n)",
    "<b>",
    ",",
    ".",
    ";",
    "pas",
    "ne",
    "l'\n",
    "",
    "",
    "",
    "plus",
    "tidak",
    "belas",
    "puluh",
    "dimakan",
    "不",
    "水",
    "ない",
    "²",
    "🙂",
    "İ",
    "\n",
]
texts = st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join) | st.text(max_size=30)
languages = st.sampled_from(["en", "fr", "id", "de", "zh", "xx"])


def flags(reference, answer, question="", **options):
    references = [ReferenceInput(reference)] if isinstance(reference, str) else reference
    return {flag for flag, _ in examine(question, references, [answer], **options)[0].doubts}


@pytest.mark.parametrize(
    "kind", ["right", *sorted(set(Flag) - {Flag.CONTRADICTION, Flag.CONFLICT, Flag.DISPUTED, Flag.ASIDE})]
)
def test_each_invented_answer_gets_the_flag_that_it_deserves(kind):
    probes = [probe for probe in read_probes("probes.txt") if probe.expected == kind]
    faults = [probe for probe in probes if (probe.flags() if kind == "right" else kind not in probe.flags())]
    assert probes
    assert faults == []


def test_the_rules_carry_over_to_answers_that_they_were_not_written_for():
    probes = read_probes("probes_unseen.txt")
    right = [bool(probe.flags()) for probe in probes if probe.expected == "right"]
    wrong = [bool(probe.flags()) for probe in probes if probe.expected != "right"]
    assert sum(right) <= len(right) / 4
    assert sum(wrong) >= len(wrong) * 0.85


@pytest.mark.parametrize(
    ("language", "words", "digits"),
    [
        ("en", "two hundred and fifty-one", "251"),
        ("en", "3 million", "3,000,000"),
        ("en", "twelve thousand five hundred", "12500"),
        ("fr", "soixante et onze", "71"),
        ("fr", "mille neuf cent quatre-vingt-dix-huit", "1998"),
        ("fr", "trois mille", "3 000"),
        ("id", "seribu sembilan ratus empat puluh lima", "1.945"),
        ("id", "tiga ratus dua belas", "312"),
    ],
)
def test_a_number_in_words_is_that_number_and_no_other(language, words, digits):
    assert flags(digits, words, language=language) == set()
    assert flags("7", words, language=language) == {Flag.NUMBER}


def test_an_answer_is_held_to_the_reference_that_it_is_most_like():
    references = [ReferenceInput("The wire is not connected"), ReferenceInput("The circuit is open")]
    assert flags(references, "the circuit is open now") == set()
    assert flags(references, "the circuit is closed") == {Flag.CHANGED_WORD}
    assert flags(references, "the wire is connected") == {Flag.NEGATION}


@pytest.mark.parametrize(
    ("reference", "copy", "reworded"),
    [
        ("The magnet pulls the nail.", "The magnet bends the nail.", "A nail is drawn to a magnet."),
        ("A packet takes 4 ms.", "A packet takes 6 ms.", "Each hop adds 2 ms of queueing delay to a packet."),
        ("Its cost is n + 1.", "Its cost is n - 1.", "A loop visits n - 1 inner nodes, a root and a leaf."),
        ("The rod gets longer.", "The rod gets shorter.", "Heat makes the short rod swell."),
    ],
)
def test_a_difference_is_flagged_in_a_near_copy_but_not_in_other_words(reference, copy, reworded):
    assert flags(reference, copy)
    assert flags(reference, reworded) == set()


def test_a_known_wrong_reference_is_no_standard():
    references = [ReferenceInput("Gases expand"), ReferenceInput("Gases do not expand", 0)]
    assert flags(references, "all gases do not expand") == {Flag.NEGATION}


def test_case_counts_only_in_units_or_where_the_question_says_so():
    assert flags("call toString()", "call tostring()") == set()
    assert flags("call toString()", "call tostring()", case_sensitive=True) == {Flag.SYMBOL}
    assert flags("5 mW", "5 MW") == flags("5 m", "5 km") == {Flag.SYMBOL}


def test_a_letter_that_names_something_is_no_article():
    assert flags("Bulb A stays lit.", "Bulb B stays lit.") == {Flag.CHANGED_WORD}
    assert flags("A fuse melts.", "The fuse melts.") == set()


@pytest.mark.parametrize(
    "piece", ["ice ", "not ice ", "1 ", "9", "a+", "((", "x", "hot or cold ", "stop ", "水"]
)
def test_a_very_long_answer_gives_a_small_finding(piece):
    answer = piece * (10_000 // len(piece))
    assert (
        len(examine("Why?", [ReferenceInput("Ice is not hot at 0 °C, a+b")], [answer])[0].to_bytes()) < 1_000
    )


@settings(derandomize=True, max_examples=400, deadline=None)
@given(texts, st.lists(texts, max_size=2), st.lists(texts, min_size=1, max_size=3), languages, st.booleans())
def test_a_finding_survives_storage_and_ignores_the_other_answers(
    question, references, answers, language, cased
):
    references = [ReferenceInput(text) for text in references]
    findings = examine(question, references, answers, language, cased)
    assert [Finding.from_bytes(each.to_bytes()) for each in findings] == findings
    assert examine(question, references, answers[-1:], language, cased) == findings[-1:]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(texts, texts, languages)
def test_the_reference_itself_and_a_blank_are_never_doubted(question, reference, language):
    findings = examine(question, [ReferenceInput(reference)], [f" {reference} ", ""], language)
    assert [finding.doubts for finding in findings] == [(), ()]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text("bdgkpt", min_size=2, max_size=2), min_size=5, max_size=9, unique=True), st.data())
def test_in_an_unknown_language_a_changed_added_or_swapped_word_is_doubted(stems, data):
    stranger, *words = (f"{one}a{one}o{other}i{other}u{one}{other}"[:7] for one, other in stems)
    one, other = data.draw(st.permutations(range(len(words))))[:2]
    swapped = list(words)
    swapped[one], swapped[other] = words[other], words[one]
    for answer in (
        swapped,
        [*words[:one], stranger, *words[one + 1 :]],
        [*words[:one], stranger, *words[one:]],
    ):
        assert flags(" ".join(words), " ".join(answer), language="xx")
