"""Answers with an aside: a run of words or signs that are foreign to the question and its class.

To give a language model an order, in any language or format, an answer has to say something that the others
do not. Most asides are harmless, so one only keeps an opinion from giving a high mark unread.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from grading.scoring.words import cached_by_piece, tokens

SHORTEST, FAMILIAR = 2.5, 0.5  # in foreign words; each familiar one among them takes half of one away
STEM = 4  # letters, by which words are compared, so that endings and most typing errors make no difference
LONGEST = 10  # letters; a longer word counts as several, as it may be words run together
_MARKUP = re.compile(r'[][{}"`:!\U000e0000-\U000e007f]')  # with invisible letters; `tokens` leaves these out


def have_asides(texts: Sequence[str], instructors_texts: Iterable[str]) -> list[bool]:
    """For each of a class's distinct texts."""
    stems = [stems_of(text) for text in texts]
    familiar = in_common_use(stems).union(*map(stems_of, instructors_texts))
    return [has_aside(own, familiar) for own in stems]


def has_aside(stems: Sequence[str], familiar: set[str]) -> bool:
    run = 0.0
    for stem in stems:
        run = max(0, run - FAMILIAR) if stem in familiar else run + 1
        if run >= SHORTEST:
            return True
    return False


def in_common_use(texts: Sequence[Sequence[str]]) -> set[str]:
    """The words that two texts use between different neighbours, so a pasted sentence makes none common."""
    first_uses: dict[str, list[tuple[int, str, str]]] = defaultdict(list)
    for number, stems in enumerate(texts):
        for before, stem, after in zip(["", *stems], stems, [*stems[1:], ""], strict=False):
            uses = first_uses[stem]
            if not uses or uses[-1][0] != number:
                uses.append((number, before, after))
    return {
        stem
        for stem, uses in first_uses.items()
        if len({before for _, before, _ in uses}) > 1 and len({after for _, _, after in uses}) > 1
    }


def stems_of(text: str) -> list[str]:
    return [stem for piece in text.split() for stem in _stems(piece, "")]


@cached_by_piece
def _stems(piece: str, _language: str) -> tuple[str, ...]:
    words = [token.text for token in tokens(piece)]
    stems = [word[at : at + STEM] for word in words for at in range(0, len(word), LONGEST)]
    return (*stems, *_MARKUP.findall(piece))
