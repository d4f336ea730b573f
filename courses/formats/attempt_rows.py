"""Who made the attempt in a row, and what a report says about all of them."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from .cells import as_number, as_points, split_mark
from .contents import MOODLE_REPORTS, Attempt, Contents, Layout, Person
from .form_columns import total_points
from .headers import ColumnRole, key, keys_of
from .messages import FormatError, gettext_noop
from .moodle_reports import has_response, last_tries
from .people import Columns
from .table import Row

_UNFINISHED = keys_of(
    "in progress, overdue, never submitted, abandoned, en cours, en retard, jamais remise, "
    "in Bearbeitung, nie abgegeben, überfällig, sedang berlangsung"
)


def finished_attempts(contents: Contents) -> Iterator[tuple[Row, Attempt]]:
    """Each row that holds one, and the attempt, as yet without its answers."""
    assert contents.table
    columns = Columns(contents.roles)
    is_moodle = contents.layout in MOODLE_REPORTS
    for row in last_tries(contents, columns) if is_moodle else contents.table.rows:
        try:
            person = columns.person(row)
            _check_finished(is_moodle, row, columns, person)
        except FormatError as error:
            contents.skipped.append(error.message)
            continue
        attempt = Attempt(person, [], as_number(columns.text(row, ColumnRole.ATTEMPT)))
        earned = split_mark(row.get(columns.first(ColumnRole.TOTAL)))[0]
        yield row, replace(attempt, time=columns.text(row, ColumnRole.TIME), total=as_number(earned))


def _check_finished(is_moodle: bool, row: Row, columns: Columns, person: Person) -> None:
    status = columns.text(row, ColumnRole.STATUS)
    unfinished = key(status) in _UNFINISHED
    if is_moodle:
        if columns.first(ColumnRole.STATUS) is not None and not status and not has_response(row, columns):
            raise FormatError(gettext_noop("%(name)s made no attempt."), row.number, name=person.label)
        unfinished |= columns.first(ColumnRole.TIME) is not None and not columns.text(row, ColumnRole.TIME)
    if unfinished:
        raise FormatError(
            gettext_noop("The attempt of %(name)s is not finished."), row.number, name=person.label
        )


def stated_maximum(contents: Contents) -> Decimal | None:
    """What the whole quiz is out of: in the total's header, in its cells, or in a column of its own."""
    table, total = contents.table, Columns(contents.roles).first(ColumnRole.TOTAL)
    assert table
    if total is not None and (in_header := total_points(table.header[total])):
        return in_header
    possible = table.find("points possible") if contents.layout == Layout.CANVAS_NEW else None
    cells = (row.get(possible) or split_mark(row.get(total))[1] for row in table.rows)
    return next(filter(None, map(as_points, cells)), None)
