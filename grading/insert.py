"""Insert many rows of plain values.

`bulk_create` prepares every field of every row in Python. For an import or a refresh that is most of the
time for which SQLite admits no other writer, such as a student who is saving an answer.
Measured on SQLite, in CPU time:

                                    here    bulk_create
    50,000 answers with marks      2.6 s         16.2 s
    1,000 suggestions               7 ms          55 ms
    10,000 suggestions             69 ms         700 ms
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from django.db import connection, models

PARAMETERS = 999  # the most that every build of SQLite takes in one statement

Rows = Iterable[Sequence[Any]]


def insert(model: type[models.Model], columns: Sequence[str], rows: Rows, replace: bool = False) -> None:
    """With `replace`, a row takes the place of one that has its value in the first column."""
    table, *names = map(connection.ops.quote_name, [model._meta.db_table, *columns])
    start, slots = f"INSERT INTO {table} ({', '.join(names)}) VALUES ", f"({', '.join(['%s'] * len(names))})"
    updates = ", ".join(f"{name} = excluded.{name}" for name in names[1:])
    end = f" ON CONFLICT ({names[0]}) DO UPDATE SET {updates}" if replace else ""
    remaining = iter(rows)
    with connection.cursor() as cursor:
        while batch := list(islice(remaining, PARAMETERS // len(names))):
            values = [value for row in batch for value in row]
            cursor.execute(start + ", ".join([slots] * len(batch)) + end, values)


def insert_like(template: models.Model, columns: Sequence[str], rows: Rows) -> None:
    """Each row gives values for `columns`, and takes the rest from the unsaved `template`."""
    shared = {
        str(field.column): field.get_db_prep_save(getattr(template, field.attname), connection)
        for field in template._meta.concrete_fields
        if field.column not in columns and field is not template._meta.auto_field
    }
    insert(type(template), [*columns, *shared], ((*row, *shared.values()) for row in rows))
