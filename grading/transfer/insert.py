"""Insert many rows that differ in a few columns.

`bulk_create` prepares every field of every row in Python. For a large import that is most of the time for
which SQLite admits no other writer, such as a student who is saving an answer.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

from django.db import connection, models

PARAMETERS = 999  # the most that every build of SQLite takes in one statement


def insert_like(template: models.Model, columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Each row gives plain values for `columns`, and takes the rest from the unsaved `template`."""
    options, quote = template._meta, connection.ops.quote_name
    shared = {
        str(field.column): field.get_db_prep_save(getattr(template, field.attname), connection)
        for field in options.concrete_fields
        if field.column not in columns and field is not options.auto_field
    }
    names, constants = [*columns, *shared], tuple(shared.values())
    start = f"INSERT INTO {quote(options.db_table)} ({', '.join(map(quote, names))}) VALUES "
    slots = f"({', '.join(['%s'] * len(names))})"
    remaining = iter(rows)
    with connection.cursor() as cursor:
        while batch := list(islice(remaining, PARAMETERS // len(names))):
            values = [value for row in batch for value in (*row, *constants)]
            cursor.execute(start + ", ".join([slots] * len(batch)), values)
