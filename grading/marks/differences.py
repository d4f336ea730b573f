"""One spelling of an answer, with its difference from another picked out."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from courses.models import Question
from courses.models.assignments import Kind
from grading.scoring.spelling import Span, differences


class Difference(NamedTuple):
    text: str
    other: str = ""  # only where the text lacks something, which it cannot show by itself


def difference_of(question: Question, text: str, other: str) -> Difference:
    if question.kind == Kind.CHOICE:  # its text is shown as options, so it must stay as stored
        return Difference(text)
    ours, theirs = differences(text, other)
    return Difference(_marked_up(text, ours), _marked_up(other, theirs) if len(theirs) > len(ours) else "")


def _marked_up(text: str, spans: Sequence[Span]) -> SafeString:
    pieces, done = [], 0
    for start, end in spans:
        pieces.append(format_html('{}<mark class="differs">{}</mark>', text[done:start], text[start:end]))
        done = end
    return mark_safe("".join([*pieces, escape(text[done:])]))
