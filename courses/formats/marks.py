"""A mark that came with an answer. A faulty one is reported, and costs only itself."""

import re
from dataclasses import replace

from .cells import as_number, split_mark
from .contents import Contents, FileAnswer
from .messages import FormatError, gettext_noop, say
from .rubric_cells import split_ticks

_UNMARKED = re.compile(r"[-–]*\s*(/.*)?|n/a|not yet graded|requires grading", re.IGNORECASE)


def is_unread(mark_kind: str) -> bool:
    """Whether this cell of the Answers export says that no person read the answer."""
    return mark_kind.strip().casefold() == "bulk"


def is_key_mark(mark_kind: str) -> bool:
    return mark_kind.strip().casefold() == "key"


def with_ticks(answer: FileAnswer, cell: str, contents: Contents) -> FileAnswer:
    if not cell:
        return answer
    try:
        return replace(answer, ticks=split_ticks(cell, answer.question.rubric))
    except FormatError:
        template = gettext_noop(
            "The ticks “%(text)s” for “%(name)s” are not numbers of items in the file’s rubric. "
            "The answer is imported without them."
        )
        contents.skipped.append(say(template, answer.row, text=cell, name=answer.question.text))
        return answer


def with_mark(answer: FileAnswer, cell: str, contents: Contents) -> FileAnswer:
    """The cell holds `1.5`, or `1.5 / 2` as Google Forms writes it."""
    if _UNMARKED.fullmatch(cell.strip()) or answer.question.is_worth_nothing:
        return answer
    earned, out_of = split_mark(cell)
    question, score, maximum = answer.question, as_number(earned), as_number(out_of)
    fits = not out_of or maximum == question.points
    if score is not None and fits and 0 <= score <= (question.points or score):
        return replace(answer, score=score)
    contents.skipped.append(
        say(
            gettext_noop(
                "The mark “%(text)s” for “%(name)s” is not a number from 0 to the question’s points. "
                "The answer is imported without it."
            ),
            answer.row,
            text=cell,
            name=question.text,
        )
    )
    return answer
