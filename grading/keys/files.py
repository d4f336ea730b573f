"""Answer keys, and answers to a choice, between a file and a question. Nothing here needs the database."""

import re
import unicodedata
from decimal import Decimal
from functools import cached_property

from django.utils import translation
from django.utils.translation import gettext as _

from courses.formats.cells import FileReference
from courses.formats.key_cells import FileKey, FileKind, Setting, settings_of, true_false_key, truth_of
from courses.formats.markup import html_text
from grading.scoring.keys import (
    Accepted,
    ChoiceKey,
    ExactKey,
    Key,
    NumberKey,
    Option,
    Value,
    new_option_id,
    stored_number,
)

MOST_SEPARATORS = 100  # in one answer to a choice
_PLUS_MINUS = re.compile(r"±|\+/?-")


def key_from_file(source: FileKey, language: str) -> Key:
    """Raises InvalidKey."""
    settings, rows = source.settings, [(each.text, float(each.credit)) for each in source.rows]
    if source.kind == FileKind.TRUE_FALSE:
        with translation.override(language):
            return ChoiceKey.true_or_false(bool(source.rows[0].credit), _("True"), _("False"))
    if source.kind == FileKind.CHOICE:
        ids: set[str] = set()
        while len(ids) < len(rows):
            ids.add(new_option_id())
        options = [Option(id_, *row) for id_, row in zip(ids, rows, strict=True)]
        flags = (Setting.SEVERAL, Setting.ALL_OR_NOTHING, Setting.SHUFFLE)
        return ChoiceKey(options, *(flag in settings for flag in flags))
    if source.kind == FileKind.NUMBER:
        values = [_value(text, credit, language) for text, credit in rows]
        return NumberKey(values, source.unit, float(source.credit_without_unit))
    return ExactKey(
        [Accepted(*row) for row in rows],
        match_case=Setting.MATCH_CASE in settings,
        match_accents=Setting.IGNORE_ACCENTS not in settings,
        match_punctuation=Setting.MATCH_PUNCTUATION in settings,
        wildcards=Setting.WILDCARDS in settings,
    )


def _value(text: str, credit: float, language: str) -> Value:
    """A point alone is a decimal point in every language, since that is what an LMS and an export write."""
    value, tolerance, *_ = [*_PLUS_MINUS.split(text, maxsplit=1), "0"]
    value, tolerance = (stored_number(each, language if "," in each else "en") for each in (value, tolerance))
    return Value(value, tolerance, credit)


def key_for_file(key: Key) -> FileKey:
    if isinstance(key, ChoiceKey):
        if _is_true_or_false(key):
            return true_false_key(key.options[0].credit == 1)
        flags = {
            Setting.SEVERAL: key.several,
            Setting.ALL_OR_NOTHING: key.all_or_nothing,
            Setting.SHUFFLE: key.shuffle,
        }
        rows = tuple(_row(each.text, each.credit) for each in key.options)
        return FileKey(FileKind.CHOICE, rows, settings_of(flags))
    if isinstance(key, NumberKey):
        rows = tuple(
            _row(each.value if each.tolerance == "0" else f"{each.value} ± {each.tolerance}", each.credit)
            for each in key.values
        )
        return FileKey(FileKind.NUMBER, rows, frozenset(), key.unit, Decimal(str(key.credit_without_unit)))
    assert isinstance(key, ExactKey)
    flags = {
        Setting.MATCH_CASE: key.match_case,
        Setting.IGNORE_ACCENTS: not key.match_accents,
        Setting.MATCH_PUNCTUATION: key.match_punctuation,
        Setting.WILDCARDS: key.wildcards,
    }
    rows = tuple(_row(each.text, each.credit) for each in key.accepted)
    return FileKey(FileKind.EXACT, rows, settings_of(flags))


def _row(text: str, credit: float) -> FileReference:
    return FileReference(text, Decimal(str(credit)))


def _is_true_or_false(key: ChoiceKey) -> bool:
    words = [(each.id, truth_of(each.text)) for each in key.options]
    is_plain = {each.credit for each in key.options} == {0, 1} and not (key.several or key.shuffle)
    return is_plain and words == [("t", True), ("f", False)]


def visible_text(markdown: str) -> str:
    """The words that a reader sees, which is what an LMS's report holds."""
    from courses.pages.markup import to_html, to_inline_html  # its libraries would slow every command's start

    return html_text(to_html(markdown) if "\n" in markdown else to_inline_html(markdown))


def loosely(text: str) -> str:
    """Reports write bold in capitals, italics between underscores, and an exponent as plain digits."""
    return re.sub(r"\s|(?<![^\W_])_|_(?![^\W_])", "", unicodedata.normalize("NFKC", text).casefold())


class AnswerReader:
    """Turns a file's answer into the text to store. One that names no option stays, and goes to a person."""

    def __init__(self, key: Key) -> None:
        self.key = key
        self._known: dict[str, str] = {}

    def stored(self, text: str) -> str:
        if not isinstance(self.key, ChoiceKey):
            return text
        if text not in self._known:
            chosen = self.key.chosen(text)
            ids = self._ids(text) if chosen is None else [each.id for each in chosen]
            self._known[text] = text if ids is None else self.key.answer_text(ids)
        return self._known[text]

    @cached_property
    def _by_text(self) -> dict[str, set[str]]:
        assert isinstance(self.key, ChoiceKey)
        found: dict[str, set[str]] = {}
        for option in self.key.options:
            for text in (option.text, visible_text(option.text)):
                for form in (text, loosely(text)):
                    found.setdefault(form, set()).add(option.id)
            if len(self.key.options) == 2 and (truth := truth_of(option.text)) is not None:
                found.setdefault(f" {truth}", set()).add(option.id)
        return found

    def _named(self, text: str) -> set[str]:
        text, known = text.strip().replace("\\,", ","), self._by_text
        forms = (
            text,
            loosely(text),
            loosely(visible_text(text)) if "![" in text else "",
            f" {truth_of(text)}",
        )
        return next((known[form] for form in forms if form and form in known), set())

    def _ids(self, text: str) -> frozenset[str] | None:
        """An LMS joins options with commas or semicolons, which they may hold too. One reading must fit."""
        assert isinstance(self.key, ChoiceKey)
        text = text.strip().removesuffix(";")
        ends = [match.start() for match in re.finditer(r"(?<!\\)[,;\n]", text)] if self.key.several else []
        if len(ends) > MOST_SEPARATORS:
            return None
        readings: dict[int, list[frozenset[str]]] = {-1: [frozenset()]}  # of the text up to each place
        for end in [*ends, len(text)]:
            found = {
                before | {id_}
                for start, befores in readings.items()
                for id_ in self._named(text[start + 1 : end])
                for before in befores
            }
            if found:
                readings[end] = list(found)[:2]
        whole = readings.get(len(text), [])
        return whole[0] if len(whole) == 1 else None
