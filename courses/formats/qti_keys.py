"""The answer key in a QTI item: its conditions that set a score. Those for feedback only repeat them."""

from collections.abc import Iterator
from decimal import Decimal
from xml.etree.ElementTree import Element

from .cells import FileReference, as_number, plain
from .key_cells import FileKey, FileKind, Setting, plain_options, settings_of


def _scored(item: Element) -> Iterator[tuple[Element, Decimal]]:
    for condition in item.iterfind("resprocessing/respcondition"):
        test, setting = condition.find("conditionvar"), condition.find("setvar")
        if test is not None and setting is not None and (score := as_number(setting.text or "")) is not None:
            yield test, -score if setting.get("action") == "Subtract" else score


def _scores(item: Element) -> dict[str, Decimal]:
    """By the text, or the id of the option, that earns it."""
    scores: dict[str, Decimal] = {}
    for test, score in _scored(item):
        for path in ("varequal", "or/varequal", "and/varequal"):
            for answer in test.iterfind(path):
                if text := (answer.text or "").strip():
                    scores.setdefault(text, score)
    return scores


def _shares(scores: dict[str, Decimal]) -> tuple[FileReference, ...]:
    full = max([*scores.values(), Decimal(0)]) or Decimal(1)
    return tuple(FileReference(text, max(score, Decimal(0)) / full) for text, score in scores.items())


def exact_key(item: Element) -> FileKey | None:
    match_case = item.find("resprocessing//varequal[@case='Yes']") is not None
    settings = settings_of({Setting.MATCH_CASE: match_case, Setting.MATCH_PUNCTUATION: True})
    return FileKey(FileKind.EXACT, rows, settings) if (rows := _shares(_scores(item))) else None


def choice_key(item: Element, options: list[tuple[str, str]], shuffle: bool) -> FileKey:
    """`options` has the id and the text of each."""
    scores = _scores(item)
    several = item.find("presentation//response_lid[@rcardinality='Multiple']") is not None
    shuffle |= item.find("presentation//render_choice[@shuffle='Yes']") is not None
    gains = [score for score in scores.values() if score > 0]
    if several and len(list(_scored(item))) == 1:  # Canvas writes one condition, but gives partial credit
        right = [text for id_, text in options if scores.get(id_, 0) > 0]
        rows = plain_options([text for _, text in options], right, several)
    else:
        full = (sum(gains) if several else max(gains, default=0)) or 1
        rows = tuple(FileReference(text, scores.get(id_, Decimal(0)) / full) for id_, text in options)
    return FileKey(FileKind.CHOICE, rows, settings_of({Setting.SEVERAL: several, Setting.SHUFFLE: shuffle}))


def number_key(item: Element) -> FileKey:
    scores: dict[str, Decimal] = {}
    for test, score in _scored(item):
        low = as_number(test.findtext(".//vargte") or test.findtext(".//vargt", ""))
        high = as_number(test.findtext(".//varlte") or test.findtext(".//varlt", ""))
        if low is None or high is None or low == high:
            value = test.findtext(".//varequal", "").strip() or (
                plain(low) if low == high and low is not None else ""
            )
            scores.setdefault(value, score)
        else:
            scores.setdefault(f"{plain((low + high) / 2)} ± {plain(abs(high - low) / 2)}", score)
    return FileKey(FileKind.NUMBER, _shares(scores))
