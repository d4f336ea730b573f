"""Answers that open with yes or no, and those that say that their writer does not know."""

import re

from grading.scoring.short.verdict import Asked, ShortAnswerVerdict, words_of
from grading.scoring.types import Flag

YES = {
    "en": "yes|true|correct",
    "fr": "oui|vrai|vraie|exact",
    "id": "ya|iya|benar|betul",
    "de": "ja|wahr|richtig",
    "es": "sí|verdadero|cierto",
    "pt": "sim|verdadeiro",
}
NO = {
    "en": "no|false|incorrect|untrue|not true|not correct",
    "fr": "non|faux|fausse|pas vrai",
    "id": "tidak benar|tidak|bukan|salah",
    "de": "nein|falsch",
    "es": "no|falso",
    "pt": "não|falso",
}
_BECAUSE = "because|since|it|they|car|parce|karena|sebab|weil|porque"
# A word of knowing, denied.
_NOT_KNOWING = {
    "en": r"(?:i(?: am|'?m| have| really)? )?(?:do not|don'?t|can'?t|cannot|not|no) "
    r"(?:know|remember|idea|clue|sure)",
    "fr": r"(?:je |j')?(?:ne |n')?(?:sais pas|(?:ai )?aucune idée|me souviens pas)",
    "id": r"(?:saya |aku )?(?:tidak|tak|belum|n?g?gak?) (?:tahu|tau|ingat|paham)",
}
_APOLOGIES = {"sorry", "désolé", "désolée", "pardon", "maaf"}


def does_not_know(asked: Asked, text: str) -> ShortAnswerVerdict | None:
    pattern = _NOT_KNOWING.get(asked.language)
    said = pattern and re.match(rf"{pattern}\b", text, re.I)
    if not said or any(re.search(rf"\b{pattern}\b", each.text, re.I) for each in asked.references):
        return None
    goes_on = set(words_of(text[said.end() :])) - asked.fillers - _APOLOGIES
    return ShortAnswerVerdict(None, True, Flag.HEDGE) if goes_on else ShortAnswerVerdict(0.0)


def true_or_false(asked: Asked, text: str) -> ShortAnswerVerdict | None:
    credited = [_opening(each.text, asked) for each in asked.references if each.credit]
    if len({each and each[0] for each in credited}) > 1 or not credited[0]:
        return None
    cores = asked.cores(text)
    given = next(filter(None, (_opening(core, asked) or _initial(core, asked) for core in cores)), None)
    if not given:
        return None
    if given[0] != credited[0][0]:
        # Words after it may show that the writer only turned the question round.
        return ShortAnswerVerdict(0.0, flag=Flag.NEGATION) if given[1] else ShortAnswerVerdict(0.0)
    is_enough = any(each and not each[1] for each in (_opening(best.text, asked) for best in asked.best))
    return ShortAnswerVerdict(asked.best[0].credit) if is_enough and not given[1] else None


def _opening(text: str, asked: Asked) -> tuple[bool, bool] | None:
    """Whether the text opens with a yes, and whether it says more. None if it opens with neither."""
    for is_yes, words in ((False, NO), (True, YES)):
        pattern = rf"(?:{words.get(asked.language, '(?!)')})(?: ?[.,;:!]| -|$| (?:{_BECAUSE})\b)"
        if said := re.match(pattern, text, re.I):
            more = set(words_of(text[said.end() :])) - asked.fillers - (set() if is_yes else {"not"})
            return is_yes, bool(more)
    return None


def _initial(text: str, asked: Asked) -> tuple[bool, bool] | None:
    """A letter such as "T" or "N", if it starts a word for only one of the two."""
    letter = text.strip(".()").casefold()
    starts = [
        is_yes
        for is_yes, words in ((False, NO), (True, YES))
        if any(word[:1] == letter for word in words.get(asked.language, "-").split("|")[:2])
    ]
    return (starts[0], False) if len(starts) == 1 else None
