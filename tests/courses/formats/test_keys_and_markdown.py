from contextlib import suppress
from decimal import Decimal
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from courses.formats.cells import FileReference
from courses.formats.key_cells import FileKey, FileKind, KeyCells, Setting, cells_of, split_key
from courses.formats.markdown import from_html
from courses.formats.markup import html_text
from courses.formats.messages import FormatError
from courses.formats.reader import read
from courses.pages.markup import to_html

from .banks import MOODLE_QUIZ, moodle, question
from .samples import lms_sample, references, skipped

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def pieces(*alphabet, most=12):
    return st.lists(st.sampled_from(alphabet), max_size=most).map("".join)


def markdown(html):
    return from_html(html, lambda address, description: description, "fr")


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>2*3*4 and __init__</p>", "<p>2*3*4 and __init__</p>"),
        ("<p>It is <b>not </b>so</p><p>1. x</p>", "<p>It is <strong>not</strong> so</p><p>1. x</p>"),
        ("<ol><li>Heat<li>Cool</ol>", "<ol><li>Heat</li><li>Cool</li></ol>"),
        ("H<sub>2</sub>O, 10<sup>n+1</sup>, e<sup>kt</sup>", "<p>H₂O, 10ⁿ⁺¹, e^(kt)</p>"),
        ("<pre>if a:<br>    b*c*d</pre>", "<pre><code>if a:    b*c*d</code></pre>"),
        (
            '<span class="multilang" lang="en">Why</span><span class="multilang" lang="fr">Où</span>',
            "<p>Où</p>",
        ),
        ("<div>" * 5000 + "deep", "<p>deep</p>"),
    ],
    ids=range(7),
)
def test_html_shows_as_it_was_written(html, expected):
    assert to_html(markdown(html)).replace(' dir="auto"', "").replace("\n", "") == expected


def test_formulas_and_tables_stay():
    assert markdown(r"Solve \( x_1^2 \) for $5") == r"Solve $x_1^2$ for \$5"
    assert "<td>b|c</td>" in to_html(markdown("<table><tr><th>a<tr><td>b|c</table>"))


def test_moodles_own_format_keeps_its_lines():
    bank = moodle(question("essay", "Why?\nx = 1", format="moodle_auto_format"))
    assert read(bank.encode()).questions[0].text == "Why?\nx = 1"


@seeded
@given(pieces(*"*_`[]!#>-+=~|&<:.) a1\\", "&amp;", "a@b.c", "$a"))
def test_any_text_shows_unchanged(text):
    if "\\[" not in text:  # which starts a formula
        assert html_text(to_html(markdown(escape(text)))) == " ".join(text.split())


@seeded
@given(
    pieces(
        *(
            f"<{end}{tag}>"
            for tag in ("p", "ol", "li", "table", "tr", "td", "b", "sup", "pre")
            for end in ("", "/")
        ),
        "x",
        most=30,
    )
)
def test_any_nesting_is_read_and_adds_no_words(html):
    assert markdown(html).count("x") <= html.count("x")


@seeded
@given(
    st.dictionaries(
        pieces("a", "|", "[5%]", "[-5%]", "\\", " b").map(str.strip).filter(bool),
        st.sampled_from(["1", "0", "0.5", "-0.25"]),
        min_size=2,
        max_size=5,
    ),
    st.sets(st.sampled_from([Setting.SEVERAL, Setting.SHUFFLE, Setting.ALL_OR_NOTHING])),
)
def test_any_choice_reads_again_from_its_cells(options, flags):
    rows = [FileReference(text, Decimal(credit)) for text, credit in options.items()]
    key = FileKey(FileKind.CHOICE, (FileReference("right"), *rows), frozenset(flags))
    assert split_key(cells_of(key, [], False)) == key


@seeded
@given(st.integers(0, len(MOODLE_QUIZ)), st.integers(0, 12), pieces("", "-", "1e99", "*", "NaN", "0", most=2))
def test_a_damaged_bank_is_read_or_refused(at, length, text):
    with suppress(FormatError):
        assert len(read((MOODLE_QUIZ[:at] + text + MOODLE_QUIZ[at + length :]).encode()).questions) <= 6


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (KeyCells("choice", "Rome", "Paris ||| Lyon"), "“Rome” is not one of the options"),
        (KeyCells("true/false", "perhaps"), "must be “true” or “false”"),
        (KeyCells("exact", "tin", settings="match kase"), "“match kase” is not a setting"),
    ],
)
def test_a_faulty_key_is_named(cells, cause):
    with pytest.raises(FormatError, match=cause):
        split_key(cells)


def test_a_kind_that_cannot_be_used_is_named():
    contents = read(b"question,kind,reference\nWhich?,choice,tin\nWhy?,poem,heat\n")
    assert [each.key for each in contents.questions] == [None, None]
    assert [str(note)[:24] for note in contents.notes] == [
        "Row 2: This choice has n",
        "Row 3: “poem” is not a k",
    ]


def test_a_column_of_syllabus_units_is_still_ignored():
    contents = read(b"unit,kind,question,reference\n3,hard,Why?,Heat.\n")
    assert (contents.roles[:2], contents.questions[0].key, contents.notes) == (["ignored"] * 2, None, [])


def test_shuffled_options_in_a_report_give_one_question():
    choice, _ = read(lms_sample("hard/moodle-shuffled-choices.csv")).questions
    assert (choice.text, references(choice)) == ("Which is a metal?", [("tin", 1), ("oak", 0), ("wool", 0)])


def test_hidden_questions_and_spare_banks():
    contents = read(lms_sample("hard/moodle-hidden.xml"))
    assert [each.text for each in contents.questions] == ["New wording"]
    assert skipped(contents) == ["“n” is hidden in Moodle."]
    banks = read(lms_sample("hard/canvas-quiz-and-bank.zip"))
    assert [each.assignment for each in banks.questions] == ["Week 1", "Spare"]
