"""Texts with their matching words picked out."""

from collections.abc import Iterable

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe


def highlighted(answer: str, reference: str, language: str) -> tuple[SafeString, SafeString]:
    from grading.scoring.sts import matched_words  # it needs numpy, which start-up does not

    matches = matched_words(answer, reference, language)
    return (
        _marked_up(answer, [match.answer for match in matches]),
        _marked_up(reference, [match.reference for match in matches]),
    )


def _marked_up(text: str, spans: Iterable[tuple[int, int]]) -> SafeString:
    pieces, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            pieces.append(format_html("{}<mark>{}</mark>", text[done:start], text[start:end]))
            done = end
    return mark_safe("".join([*pieces, escape(text[done:])]))
