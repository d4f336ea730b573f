"""The columns of a table that are not read as their headers say, for the preview to show."""

import re

from .contents import Layout
from .form_columns import NEVER_ANSWERS, about
from .headers import ColumnRole, key, keys_of, role_of
from .layouts import roles_for
from .table import Table

# What an LMS or our own Answers export only reports.
_KNOWN_TO_IGNORE = NEVER_ANSWERS | keys_of(
    "earned, suggestion, risk, auto_score, auto_ticks, low, high, sts, cosine, flags, compared, "
    "grader1, grader2, split, section_id, section_ids, section_sis_id, section_sis_ids, root_account, "
    "n correct, n incorrect, elapsed time, item type, number of correct, number of incorrect, no response, "
    "commencé, commencé le, durée, temps utilisé, begonnen, begonnen am, dauer, verbrauchte zeit, "
    "dimulai, dimulai pada, durasi, waktu mengerjakan, waktu yang digunakan"
)


def is_filled(table: Table, column: int) -> bool:
    return any(row.cells[column].strip() for row in table.rows)


def unknown_columns(table: Table, layout: Layout) -> list[int]:
    """Those that hold something, under a header that means nothing to us. Only a person can say what."""
    if layout in (Layout.ROSTER, Layout.CANVAS_GRADEBOOK, Layout.UNKNOWN):
        return []
    return [
        column
        for column, role in enumerate(roles_for(layout, table))
        if role == ColumnRole.IGNORED and not _is_known(table.header[column]) and is_filled(table, column)
    ]


def _is_known(header: str) -> bool:
    is_row_number = bool(re.fullmatch(r"\W+", header))
    return (
        key(header) in _KNOWN_TO_IGNORE
        or role_of(header) != ColumnRole.IGNORED
        or is_row_number
        or bool((affix := about(header)) and role_of(affix[1].rstrip("12")) != ColumnRole.IGNORED)
    )
