"""Tell a table's layout from its header, and what each of its columns holds."""

import re

from .cells import as_number
from .column_guesses import guess_roles
from .contents import Layout
from .form_columns import form_roles, holds_marks
from .headers import (
    ABOUT_ANSWER,
    ABOUT_ATTEMPT,
    ABOUT_KEY,
    ABOUT_PERSON,
    ABOUT_QUESTION,
    ABOUT_RUBRIC,
    IDENTITY,
    SETTINGS,
    ColumnRole,
    key,
    role_of,
)
from .key_cells import kind_named
from .moodle_reports import grades_roles, is_grades_report, is_responses_report, responses_roles
from .people import Columns
from .rosters import is_gradebook
from .table import Table

CANVAS_QUESTION = re.compile(r"(\d+): ?(.*)", re.DOTALL)
_LIKE_A_QUESTION = re.compile(r".*[?？؟]|[^\W\d]{1,12} ?\d{1,3}", re.DOTALL)
_ITEM_ROLES = {
    "itemid": ColumnRole.QUESTION_ID,
    "earnedpoints": ColumnRole.SCORE,
    "status": ColumnRole.IGNORED,
}


def roles_allowed(layout: Layout) -> frozenset[ColumnRole]:
    if layout in (Layout.ROSTER, Layout.CANVAS_GRADEBOOK):
        return ABOUT_PERSON | {ColumnRole.ROLE}
    if layout == Layout.UNKNOWN:
        return frozenset({ColumnRole.IGNORED})
    if layout == Layout.MOODLE_GRADES:
        return ABOUT_ATTEMPT | {ColumnRole.SCORE}
    if layout == Layout.QUESTION_ROWS:
        return ABOUT_QUESTION | ABOUT_RUBRIC | ABOUT_KEY | SETTINGS
    if layout == Layout.ANSWER_ROWS:
        others = {ColumnRole.ASSIGNMENT, ColumnRole.MARK_KIND, ColumnRole.TICKS}
        others |= {ColumnRole.SERVED, ColumnRole.LMS_MAXIMUM}
        return ABOUT_PERSON | ABOUT_QUESTION | ABOUT_RUBRIC | ABOUT_KEY | ABOUT_ANSWER | others
    return ABOUT_ATTEMPT | ABOUT_QUESTION | ABOUT_ANSWER


def recognise(table: Table) -> Layout:
    if not table.header_row:
        return Layout.ROSTER
    keys = [key(header) for header in table.header]
    roles = [role_of(header) for header in table.header]
    if {"itemid", "earnedpoints"} <= set(keys):
        return Layout.CANVAS_NEW
    if _canvas_pairs(table):
        return Layout.CANVAS_CLASSIC
    if is_grades_report(table):
        return Layout.MOODLE_GRADES
    if is_responses_report(table):
        return Layout.MOODLE_RESPONSES
    has_points_row = any(key(row.cells[0]) == "pointspossible" for row in table.rows[:3])
    if {"id", "section"} <= set(keys) and ("sisloginid" in keys or has_points_row):
        return Layout.CANVAS_GRADEBOOK
    if "id" in keys and ("completiontime" in keys or roles[2:4] == [ColumnRole.TIME, ColumnRole.EMAIL]):
        return Layout.MICROSOFT_FORMS
    if ColumnRole.QUESTION in roles or ColumnRole.QUESTION_ID in roles:
        return Layout.ANSWER_ROWS if _has_answers(table, roles) else Layout.QUESTION_ROWS
    if roles[0] == ColumnRole.TIME:
        return Layout.GOOGLE_FORMS
    if is_gradebook(table) or ColumnRole.ANSWER not in form_roles(table):
        return Layout.ROSTER
    # Any text at all would pass for a sheet whose every column is a question.
    is_known = set(roles) != {ColumnRole.IGNORED} or _asks_questions(table.header)
    return Layout.STUDENT_ROWS if is_known else Layout.UNKNOWN


def _asks_questions(header: list[str]) -> bool:
    """And is not one sentence that was cut at its commas: "Hello, how are you?"."""
    first, *others = header
    runs_on = first[:1].isupper() and any(each[:1].islower() and " " in each for each in others)
    if _LIKE_A_QUESTION.fullmatch(first):
        return True
    return not runs_on and any(map(_LIKE_A_QUESTION.fullmatch, others))


def _has_answers(table: Table, roles: list[ColumnRole]) -> bool:
    """With no other reference, no students and no question twice, a column "answer" is the reference."""
    has_students = not (IDENTITY - {ColumnRole.NUMBER}).isdisjoint(roles)
    column = roles.index(ColumnRole.QUESTION if ColumnRole.QUESTION in roles else ColumnRole.QUESTION_ID)
    repeats = len({row.cells[column] for row in table.rows}) < len(table.rows)
    if ColumnRole.ANSWER in roles:
        return repeats or has_students or ColumnRole.REFERENCE in roles or ColumnRole.SCORE in roles
    # The answers may be under a header that is not known. A bare "name" may be the question's own.
    are_students = repeats or any(
        role in IDENTITY - {ColumnRole.NUMBER} and key(header) not in ("name", "nom", "nama")
        for role, header in zip(roles, table.header, strict=True)
    )
    has_marks = repeats and {ColumnRole.SCORE, ColumnRole.NUMBER} & set(roles)
    return ColumnRole.IGNORED in roles and bool((has_students and are_students) or has_marks)


def roles_for(layout: Layout, table: Table) -> list[ColumnRole]:
    roles = [role_of(header) for header in table.header]
    keys = [key(header) for header in table.header]
    match layout:
        case Layout.QUESTION_ROWS:
            instead = {ColumnRole.ANSWER: ColumnRole.REFERENCE, ColumnRole.SCORE: ColumnRole.MAX_SCORE}
            roles = [
                ColumnRole.MAX_SCORE if k in ("points", "marks") else r
                for k, r in zip(keys, roles, strict=True)
            ]
            roles = [
                instead[role] if role in instead and instead[role] not in roles else role for role in roles
            ]
        case Layout.ROSTER if table.header_row:
            roles = _with_guesses(roles, table)
        case Layout.MOODLE_RESPONSES:
            roles = responses_roles(table)
        case Layout.MOODLE_GRADES:
            roles = grades_roles(table)
        case Layout.ANSWER_ROWS if ColumnRole.SCORE not in roles:
            for column in range(len(roles)):
                # Bare "points" could as well be what the question is worth.
                if holds_marks(table, column) and keys[column] not in ("points", "marks"):
                    roles[column] = ColumnRole.SCORE
        case Layout.CANVAS_CLASSIC | Layout.CANVAS_NEW | Layout.CANVAS_GRADEBOOK:
            roles = _canvas_roles(table, keys)
        case Layout.STUDENT_ROWS | Layout.GOOGLE_FORMS | Layout.MICROSOFT_FORMS:
            roles = form_roles(table)
            if layout == Layout.MICROSOFT_FORMS and "id" in keys:
                roles[keys.index("id")] = ColumnRole.IGNORED  # the response's number, not the student's
    if ColumnRole.RUBRIC in roles and _is_prose(table, column := roles.index(ColumnRole.RUBRIC)):
        roles[column] = ColumnRole.MARKING_NOTES
    if not _has_kinds(table, roles):  # a "unit" may be one of the syllabus
        roles = [ColumnRole.IGNORED if role in ABOUT_KEY else role for role in roles]
    return [role if role in roles_allowed(layout) else ColumnRole.IGNORED for role in roles]


def _has_kinds(table: Table, roles: list[ColumnRole]) -> bool:
    columns = Columns(roles)
    kind, options = columns.first(ColumnRole.KIND), columns.first(ColumnRole.OPTIONS)
    return (kind, options) != (None, None) and any(
        kind_named(row.get(kind)) or "|||" in row.get(options) for row in table.rows
    )


def _is_prose(table: Table, column: int) -> bool:
    """A column "rubric" may describe the marking in words, where an item begins with its points."""
    cells = [cell for row in table.rows if (cell := row.cells[column].strip())]
    return bool(cells) and not any(cell.startswith("[") for cell in cells)


def _with_guesses(roles: list[ColumnRole], table: Table) -> list[ColumnRole]:
    """Guess the names where no header gives them, and the rest only where no header says who anyone is.

    A column of addresses under an unknown header may be the parents'.
    """
    names = {ColumnRole.NAME, ColumnRole.FIRST_NAME, ColumnRole.LAST_NAME}
    if names & set(roles) or not table.rows:
        return roles
    wanted = names if IDENTITY & set(roles) else ABOUT_PERSON - set(roles)
    return [
        guess if role == ColumnRole.IGNORED and guess in wanted else role
        for role, guess in zip(roles, guess_roles(table.rows), strict=True)
    ]


def _canvas_pairs(table: Table) -> list[int]:
    """The columns headed `<id>: <question>` that come before one headed by the points."""
    pairs = enumerate(zip(table.header, table.header[1:], strict=False))
    return [n for n, (one, after) in pairs if CANVAS_QUESTION.fullmatch(one) and as_number(after) is not None]


def _canvas_roles(table: Table, keys: list[str]) -> list[ColumnRole]:
    roles = [
        role if (role := role_of(header)) in ABOUT_ATTEMPT else ColumnRole.IGNORED for header in table.header
    ]
    if "id" in keys:
        roles[keys.index("id")] = ColumnRole.LMS_ID
    if keys[-1] == "score":
        roles[-1] = ColumnRole.TOTAL
    for column in _canvas_pairs(table):
        roles[column : column + 2] = ColumnRole.ANSWER, ColumnRole.SCORE
    for column, name in enumerate(keys if "earnedpoints" in keys else ()):
        roles[column] = _ITEM_ROLES.get(name, roles[column])
        if follows_its_item(table, column):
            roles[column - 1] = ColumnRole.ANSWER
    return roles


def follows_its_item(table: Table, column: int) -> bool:
    """Whether these are New Quizzes' points, after their question. Only that place says whose they are."""
    match [key(header) for header in table.header[max(column - 2, 0) : column + 1]]:
        case ["itemtype", question, "earnedpoints"]:
            return question not in ("itemid", "itemtype", "earnedpoints")
    return False
