"""An answer key as a file gives it, and its cells in a spreadsheet. `grading` checks that it is valid."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from .cells import FileReference, join_references, plain, split_references, squeezed
from .headers import ColumnRole, key, keys_of
from .messages import FormatError, gettext_noop

KEY_ROLES = (ColumnRole.KIND, ColumnRole.REFERENCE, ColumnRole.OPTIONS, ColumnRole.UNIT, ColumnRole.SETTINGS)
_SIGNED_CREDIT = re.compile(r"\[\s*(-?\d{1,3}(?:[.,]\d{1,30})?)\s*%\s*\]")
_WITHOUT_UNIT = re.compile(r"(\d{1,3}(?:[.,]\d{1,30})?) ?% ?without[ _]unit", re.IGNORECASE)
_TRUE, _FALSE = keys_of("true, t, vrai, benar, wahr"), keys_of("false, f, faux, salah, falsch")


class FileKind(StrEnum):
    WRITTEN = "written"
    CODE = "code"
    CHOICE = "choice"
    TRUE_FALSE = "true/false"
    NUMBER = "number"
    EXACT = "exact"


class Setting(StrEnum):
    ONE = "one"
    SEVERAL = "several"
    ALL_OR_NOTHING = "all or nothing"
    SHUFFLE = "shuffle"
    MATCH_CASE = "match case"
    IGNORE_ACCENTS = "ignore accents"
    MATCH_PUNCTUATION = "match punctuation"
    WILDCARDS = "wildcards"


_KINDS = {key(kind): kind for kind in FileKind} | {
    "essay": FileKind.WRITTEN,
    "multiplechoice": FileKind.CHOICE,
    "trueorfalse": FileKind.TRUE_FALSE,
    "numerical": FileKind.NUMBER,
}
_SETTINGS = {key(setting): setting for setting in Setting}


@dataclass(frozen=True, slots=True)
class FileKey:
    kind: FileKind
    rows: tuple[FileReference, ...]  # options (true, then false), accepted answers, or "7.4 ± 0.05"
    settings: frozenset[Setting] = frozenset()
    unit: str = ""
    credit_without_unit: Decimal = Decimal(1)


class KeyCells(NamedTuple):
    """In the order of KEY_ROLES."""

    kind: str
    reference: str
    options: str = ""
    unit: str = ""
    settings: str = ""


def kind_named(cell: str) -> FileKind | None:
    return _KINDS.get(key(cell))


def truth_of(text: str) -> bool | None:
    return key(text) in _TRUE if key(text) in _TRUE | _FALSE else None


def settings_of(wanted: dict[Setting, bool]) -> frozenset[Setting]:
    return frozenset(setting for setting, is_on in wanted.items() if is_on)


def true_false_key(is_true: bool) -> FileKey:
    rows = FileReference("True", Decimal(is_true)), FileReference("False", Decimal(not is_true))
    return FileKey(FileKind.TRUE_FALSE, rows)


def plain_options(texts: Sequence[str], right: Sequence[str], several: bool) -> tuple[FileReference, ...]:
    """Options that are only right or wrong. Where several may be chosen, a wrong one takes a share away."""
    share = Decimal(1) / max(len(set(right)), 1) if several else Decimal(1)
    wrong = -share if several else Decimal(0)
    return tuple(FileReference(text, share if text in right else wrong) for text in texts)


def split_key(cells: KeyCells, row: int | None = None) -> FileKey | None:
    """None for a written question."""
    kind = kind_named(cells.kind) if cells.kind else None
    if not cells.kind and "|||" in cells.options:
        kind = FileKind.CHOICE
    if kind is None or kind in (FileKind.WRITTEN, FileKind.CODE):
        return None
    if kind == FileKind.CHOICE and not cells.options:  # a sheet may name the kind only for its readers
        return None
    references = split_references(cells.reference, row)
    if kind == FileKind.TRUE_FALSE:
        if (is_true := truth_of(cells.reference)) is None:
            raise FormatError(gettext_noop("The reference must be “true” or “false”."), row)
        return true_false_key(is_true)
    without_unit = _WITHOUT_UNIT.search(cells.settings)
    settings = _split_settings(_WITHOUT_UNIT.sub("", cells.settings), row)
    if kind == FileKind.CHOICE:
        return _choice(cells.options, references, settings, row)
    credit = _share(without_unit[1]) if without_unit else Decimal(1)
    return FileKey(kind, references, settings, cells.unit, credit)


def _share(percent: str) -> Decimal:
    return Decimal(percent.replace(",", ".")) / 100


def _split_settings(cell: str, row: int | None) -> frozenset[Setting]:
    names = [name for name in re.split("[,;|\n]", cell) if name.strip()]
    for name in names:
        if key(name) not in _SETTINGS:
            raise FormatError(gettext_noop("“%(text)s” is not a setting of a question."), row, text=name)
    return frozenset(_SETTINGS[key(name)] for name in names)


def _choice(
    cell: str, references: Sequence[FileReference], settings: frozenset[Setting], row: int | None
) -> FileKey:
    texts, credits = [], {}
    for part in cell.split("|||"):
        match = _SIGNED_CREDIT.match(part := part.strip())
        text = re.sub(r"\|\|\\(\\*)(?=\|)", r"||\1", part[match.end() :].strip() if match else part)
        if text:
            texts.append(text)
        if text and match:
            credits[text] = _share(match[1])
    by_text = {squeezed(text): text for text in texts}
    right = {}
    for reference in references:
        if squeezed(reference.text) not in by_text:
            template = gettext_noop("The reference “%(text)s” is not one of the options.")
            raise FormatError(template, row, text=reference.text)
        right[by_text[squeezed(reference.text)]] = reference.credit
    is_plain = not credits and all(credit == 1 for credit in right.values())
    credits = right | credits
    gains = [credit for credit in credits.values() if credit > 0]
    if Setting.ONE not in settings and len(gains) > 1 and (is_plain or 1 not in gains):
        settings |= {Setting.SEVERAL}
    rows = tuple(FileReference(text, credits.get(text, Decimal(0))) for text in texts)
    if is_plain:
        rows = plain_options(texts, list(right), Setting.SEVERAL in settings)
    return FileKey(FileKind.CHOICE, rows, settings - {Setting.ONE})


def cells_of(file_key: FileKey | None, references: Sequence[FileReference], is_code: bool) -> KeyCells:
    if file_key is None:
        return KeyCells((FileKind.CODE if is_code else FileKind.WRITTEN).value, join_references(references))
    rows, settings = file_key.rows, [each.value for each in Setting if each in file_key.settings]
    if file_key.kind == FileKind.TRUE_FALSE:
        return KeyCells(file_key.kind.value, "true" if rows[0].credit else "false")
    if file_key.kind != FileKind.CHOICE:
        if file_key.credit_without_unit != 1:
            settings.append(f"{plain(file_key.credit_without_unit * 100)}% without unit")
        return KeyCells(file_key.kind.value, join_references(rows), "", file_key.unit, ", ".join(settings))
    several = Setting.SEVERAL in file_key.settings
    right = [each.text for each in rows if (each.credit > 0 if several else each.credit == 1)]
    if len(right) > 1 and not several:
        settings.insert(0, Setting.ONE)
    plain_rows = plain_options([each.text for each in rows], right, several)
    is_plain = all(
        round(each.credit - other.credit, 9) == 0 and not _SIGNED_CREDIT.match(each.text)
        for each, other in zip(rows, plain_rows, strict=True)
    )
    options = []
    for each in rows:
        text = re.sub(r"\|\|(\\*)(?=\|)", r"||\\\1", each.text.strip())
        options.append(text if is_plain else f"[{plain(each.credit * 100)}%] {text}")
    reference = join_references(map(FileReference, right))
    return KeyCells(file_key.kind.value, reference, " ||| ".join(options), "", ", ".join(settings))
