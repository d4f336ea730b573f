"""Whatever a file holds, and whatever its columns are said to be, it is read or refused with a cause."""

import contextlib

from hypothesis import given, settings
from hypothesis import strategies as st

from courses.formats.answer_sheet import read_answer_sheet
from courses.formats.contents import Layout
from courses.formats.layouts import roles_allowed
from courses.formats.messages import FormatError
from courses.formats.reader import read, read_as
from courses.formats.table import read_table

from .samples import FIXTURES, read_roster

PIECES = st.sampled_from([*',;\t\n"<>@/-%0', "", "1e99", "|||", "²", "\r"]) | st.text(max_size=3)


@st.composite
def damaged(draw):
    text = draw(st.sampled_from(FIXTURES))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(PIECES) + text[start + draw(st.integers(0, 12)) :]
    return text


def check(contents):
    for attempt in contents.attempts:
        assert attempt.person.label
        assert len({answer.question for answer in attempt.answers}) == len(attempt.answers)
        for answer in attempt.answers:
            assert answer.question in contents.questions
            assert answer.score is None or 0 <= answer.score <= (answer.question.points or answer.score)
    for question in contents.questions:
        assert question.points is None or question.points > 0
        assert all(0 <= reference.credit <= 1 for reference in question.references)
    assert all("\n" not in str(message) for message in contents.skipped + contents.notes)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(damaged())
def test_a_damaged_file_is_read_or_refused(text):
    with contextlib.suppress(FormatError):
        check(read(text.encode()))
    with contextlib.suppress(FormatError):
        check(read_roster(text.encode()))
    with contextlib.suppress(FormatError):
        sheet = read_answer_sheet(text.encode())
        assert sum(len(question.answers) for question in sheet.questions) == len(sheet.table.rows)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.sampled_from(FIXTURES[:7]), st.sampled_from(Layout), st.randoms(use_true_random=True))
def test_any_correction_of_the_columns_is_read_or_refused(text, layout, random):
    table = read_table(text.encode())
    roles = random.choices(sorted(roles_allowed(layout)), k=len(table.header))
    with contextlib.suppress(FormatError):
        check(read_as(table, layout, roles))
