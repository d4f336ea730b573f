"""Which columns of a row per attempt belong to which question."""

import re
from dataclasses import dataclass
from decimal import Decimal

from .cells import as_number, as_points, split_mark
from .contents import Contents, Layout
from .form_columns import about, mark_header
from .headers import ABOUT_ANSWER, ABOUT_QUESTION, ColumnRole, key
from .layouts import CANVAS_QUESTION, follows_its_item
from .messages import FormatError, gettext_noop, say
from .table import Table


@dataclass(slots=True)
class Slot:
    """The columns of one question."""

    columns: dict[ColumnRole, int]
    title: str
    points: Decimal | None = None
    is_worth_nothing: bool = False


def slots_of(contents: Contents, table: Table) -> list[Slot]:
    """A question's text and id stand before its answer, and the rest after it, unless a header says whose."""
    if contents.layout == Layout.CANVAS_NEW:
        _check_not_moved(contents, table)
    columns = [column for column, role in enumerate(contents.roles) if role == ColumnRole.ANSWER]
    if not columns:
        raise FormatError(gettext_noop("No column holds answers."), table.header_row)
    slots = [Slot({ColumnRole.ANSWER: column}, table.header[column]) for column in columns]
    names = [_name(slot.title, contents.layout) for slot in slots]
    are_gathered = ColumnRole.SCORE not in contents.roles[: columns[-1]]  # the marks, after the last answer
    passed = 0
    for column, role in enumerate(contents.roles):
        passed += role == ColumnRole.ANSWER
        if role in ABOUT_QUESTION | ABOUT_ANSWER - {ColumnRole.ANSWER}:
            affix = about(table.header[column])
            name = affix[1] if affix else _name(table.header[column], contents.layout)
            named = [
                slot
                for slot, its in zip(slots, names, strict=True)
                if its == name and role not in slot.columns
            ]
            place = passed if role in (ColumnRole.QUESTION, ColumnRole.QUESTION_ID) else passed - 1
            if not named and (number := mark_header(table.header[column])[0]):
                named = slots[number - 1 : number] if are_gathered else []
            for slot in named[:1] or slots[place : place + 1]:
                slot.columns.setdefault(role, column)
    _report_unused(contents, table, slots)
    if contents.layout == Layout.MOODLE_RESPONSES:  # in the quiz's order, which the Grades report has too
        slots.sort(key=lambda slot: [int(digits) for digits in re.findall(r"\d{1,4}", slot.title)])
    if contents.layout == Layout.CANVAS_CLASSIC:
        return [slot for slot in slots if _read_canvas_header(slot, contents, table)]
    for slot in slots:
        score, maximum = slot.columns.get(ColumnRole.SCORE), slot.columns.get(ColumnRole.MAX_SCORE)
        stated = dict.fromkeys(row.get(maximum) or split_mark(row.get(score))[1] for row in table.rows)
        slot.points = next(filter(None, map(as_points, stated)), None)
        slot.is_worth_nothing = not slot.points and any(as_number(each) == 0 for each in stated)
        if score is not None and not slot.points:
            slot.points = mark_header(table.header[score])[1]
    return slots


def _check_not_moved(contents: Contents, table: Table) -> None:
    for column, role in enumerate(contents.roles):
        if role == ColumnRole.SCORE and not follows_its_item(table, column):
            template = gettext_noop(
                "The columns of this report were moved or deleted, so its marks could go to the wrong "
                "questions. Download it from Canvas again, and import it unchanged."
            )
            raise FormatError(template, table.header_row)


def _report_unused(contents: Contents, table: Table, slots: list[Slot]) -> None:
    used = {column for slot in slots for column in slot.columns.values()}
    for column, role in enumerate(contents.roles):
        if role in ABOUT_QUESTION | ABOUT_ANSWER and column not in used:
            template = gettext_noop("The column “%(name)s” belongs to no question, or repeats another.")
            contents.skipped.append(say(template, name=table.header[column]))


def _name(header: str, layout: Layout) -> str:
    """Moodle's "Question 2", "Response 2" and "Right answer 2" share their number."""
    return (layout == Layout.MOODLE_RESPONSES and re.sub(r"\D", "", header)) or key(header)


def _read_canvas_header(slot: Slot, contents: Contents, table: Table) -> bool:
    if match := CANVAS_QUESTION.fullmatch(slot.title):
        slot.title = match[2]
    if ColumnRole.SCORE in slot.columns:
        slot.points = as_points(table.header[slot.columns[ColumnRole.SCORE]])
        slot.is_worth_nothing = not slot.points
    if slot.points or any(row.cells[slot.columns[ColumnRole.ANSWER]].strip() for row in table.rows):
        return True
    contents.skipped.append(say(gettext_noop("“%(name)s” is only text, not a question."), name=slot.title))
    return False
