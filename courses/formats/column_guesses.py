"""What each column of a list of people holds, told from its cells. The preview shows every guess."""

import re
from collections.abc import Callable

from .headers import ColumnRole, role_of
from .table import Row

SAMPLE = 200  # rows
# The order in which the page asks for them, so an empty column is one that was left out.
_LEFT_EMPTY = {1: ColumnRole.EMAIL, 2: ColumnRole.NUMBER}
_SECTION = re.compile(r"(lab|team|year|form|td|tp)\b.*|.*\d.*", re.IGNORECASE)


def is_number(cell: str) -> bool:
    """As "42" or "s2024-001", but not "7A" or "Lab 101"."""
    return cell.isdigit() or bool(re.search(r"\d{3}", cell) and not re.search(r"[\s@]", cell))


def is_name(cell: str) -> bool:
    """Not a section, a number or a mistyped address."""
    return any(map(str.isalpha, cell)) and not _is_section(cell) and not re.search(r"@|\.\w\w", cell)


def _is_section(cell: str) -> bool:
    return bool(_SECTION.fullmatch(cell)) or role_of(cell.partition(" ")[0]) == ColumnRole.SECTION


def guess_roles(rows: list[Row], is_by_comma: bool = False) -> list[ColumnRole]:
    """Commas put the last name first, as in "Moss, Ada". A spreadsheet's two columns keep their order."""
    sample = list(dict.fromkeys(tuple(row.cells) for row in rows[:SAMPLE]))
    columns = [[cell.strip() for cell in column if cell.strip()] for column in zip(*sample, strict=True)]
    roles: list[ColumnRole] = []
    for place, cells in enumerate(columns):
        roles.append(_role_by_look(place, cells, roles, columns))
    texts = [place for place, cells in enumerate(columns) if cells and _is_text(cells, place, roles)]
    if not texts:
        return roles
    name = next((place for place in texts if _most(columns[place], is_name)), texts[0])
    if name == 0 or _most(columns[name], is_name) or not _most(columns[name], _is_section):
        roles[name] = ColumnRole.NAME
        if name + 1 in texts and _continues_name(columns[name + 1], columns[name]):
            pair = [ColumnRole.FIRST_NAME, ColumnRole.LAST_NAME]
            roles[name : name + 2] = reversed(pair) if is_by_comma else pair
    if others := [place for place in texts if roles[place] == ColumnRole.IGNORED]:
        roles[next((place for place in others if _most(columns[place], _is_section)), others[0])] = (
            ColumnRole.SECTION
        )
    return roles


def _role_by_look(
    place: int, cells: list[str], earlier: list[ColumnRole], columns: list[list[str]]
) -> ColumnRole:
    role = ColumnRole.IGNORED
    if not cells:
        role = _LEFT_EMPTY.get(place, role)
        if role == ColumnRole.EMAIL and any(_holds_addresses(other) for other in columns):
            role = ColumnRole.IGNORED
    elif _holds_addresses(cells):
        role = ColumnRole.EMAIL
    elif _most(cells, is_number) and not _repeats(cells) and not _counts_rows(place, cells):
        role = ColumnRole.NUMBER
    return ColumnRole.IGNORED if role in earlier else role


def _is_text(cells: list[str], place: int, roles: list[ColumnRole]) -> bool:
    return (
        roles[place] == ColumnRole.IGNORED and not _holds_addresses(cells) and not _counts_rows(place, cells)
    )


def _holds_addresses(cells: list[str]) -> bool:
    return any("@" in cell for cell in cells)


def _counts_rows(place: int, cells: list[str]) -> bool:
    """1, 2, 3… would be the same in the next class's list."""
    counted = [str(number) for number in range(1, len(cells) + 1)]
    return place == 0 and len(cells) > 1 and [cell.rstrip(".") for cell in cells] == counted


def _continues_name(cells: list[str], names: list[str]) -> bool:
    """Whether the column after the names holds their other half, and not a section."""
    if not _most(cells, is_name) or all(len(cell) == 1 and cell.isascii() for cell in cells):
        return False
    are_whole = all(" " in name for name in names)
    return not (_repeats(cells) and (are_whole or (len(cells) > 2 and len(set(cells)) == 1)))


def _repeats(cells: list[str]) -> bool:
    return len(set(cells)) < 0.8 * len(cells)


def _most(cells: list[str], test: Callable[[str], bool]) -> bool:
    return 2 * sum(map(test, cells)) >= len(cells)
