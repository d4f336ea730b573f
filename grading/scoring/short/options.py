"""A question that lists its options under letters: an option's letter and its text are the same answer."""

import re
from functools import lru_cache
from string import ascii_lowercase

from grading.scoring.equality import equality_key
from grading.scoring.short.verdict import UNSURE, Asked, ShortAnswerVerdict

_LABELS = (r"(?<!\S)\(?([a-hA-H])[.):] ", r"(?<!\S)([A-H]) ")
_NAMED = re.compile(
    r"(?:(?i:option|choice|letter|choix|lettre|pilihan) )?\(?([a-hA-H])(?:[.):,]? (.+)|[.)]*)"
)


def chosen_option(asked: Asked, text: str) -> ShortAnswerVerdict | None:
    options = _options(asked.question)
    if not options:
        return None
    credits = {_letter(each.text, options): each.credit for each in asked.references}
    if None in credits:
        return None
    letter = next(filter(None, (_letter(core, options) for core in asked.cores(text))), None)
    return ShortAnswerVerdict(credits.get(letter, 0.0)) if letter else UNSURE


@lru_cache(maxsize=64)
def _options(question: str) -> dict[str, str]:
    """Each option's text by its letter, from the last run of A, B, C… in the question."""
    for pattern in _LABELS:
        run: list[re.Match[str]] = []
        for label in re.finditer(pattern, question):
            if label[1].lower() == "a" and len(run) < 2:
                run = [label]
            elif label[1].lower() == ascii_lowercase[len(run)]:
                run.append(label)
        if len(run) >= 3 or (len(run) == 2 and pattern == _LABELS[0]):
            ends = [label.start() for label in run[1:]] + [len(question)]
            texts = [question[label.end() : end] for label, end in zip(run, ends, strict=True)]
            return {letter: _key(text) for letter, text in zip(ascii_lowercase, texts, strict=False)}
    return {}


def _letter(text: str, options: dict[str, str]) -> str | None:
    """None also where the text is one option's letter and another's text."""
    letters = {letter for letter, option in options.items() if option == _key(text)}
    named = _NAMED.fullmatch(text)
    if named and named[1].lower() in options and _key(named[2] or "") in ("", options[named[1].lower()]):
        letters.add(named[1].lower())
    return letters.pop() if len(letters) == 1 else None


def _key(text: str) -> str:
    return equality_key(text.strip(" ,;"))
