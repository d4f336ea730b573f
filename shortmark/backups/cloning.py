"""Copying one database over another, SQLite or PostgreSQL, a few rows at a time."""

from itertools import islice
from typing import Any

from django.core.management import call_command
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import AutoField, BinaryField, Max, Model
from django.db.models.functions import Length

from shortmark.backups.schema import Schema

ROWS_AT_ONCE = 200
BYTES_AT_ONCE = 4 * 2**20


def clone(source: Database, target: Database) -> None:
    """In one transaction, so a failure leaves the target as it was."""
    models = Schema(source).models()
    with target.schema_editor() as editor:
        for table in Schema(target).tables():
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
        for model in models:
            editor.create_model(model)
        links: list[Any] = [
            field.remote_field.through for each in models for field in each._meta.local_many_to_many
        ]
        for model in dict.fromkeys(models + links):
            copy_rows(model, source, target)
            if isinstance(model._meta.pk, AutoField):
                set_last_id(model, target, last_id(model, source))
        call_command("createcachetable", database=target.alias, verbosity=0)


def copy_rows(model: type[Model], source: Database, target: Database) -> None:
    """In plain SQL, since saving a model would stamp its automatic dates anew."""
    fields: list[Any] = list(model._meta.local_concrete_fields)
    everything, quote = model._base_manager.using(source.alias).order_by(), target.ops.quote_name
    sizes = [Max(Length(field.name)) for field in fields if isinstance(field, BinaryField)]
    widest = sum(everything.aggregate(size=size)["size"] or 0 for size in sizes)
    at_once = max(1, min(ROWS_AT_ONCE, BYTES_AT_ONCE // (widest + 1)))
    rows = everything.values_list(*(field.attname for field in fields)).iterator(at_once)
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(quote(field.column) for field in fields)})"
    )
    one_row = f"({', '.join(['%s'] * len(fields))})"
    with target.cursor() as cursor:
        while some := list(islice(rows, at_once)):
            values = [
                field.get_db_prep_save(row[at], target) for row in some for at, field in enumerate(fields)
            ]
            cursor.execute(f"{insert} VALUES {', '.join([one_row] * len(some))}", values)


def last_id(model: type[Model], database: Database) -> int | None:
    """The last one given out, which may be a deleted row's."""
    table, column = model._meta.db_table, model._meta.pk.column
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))", [table, column])
        return cursor.fetchone()[0]


def set_last_id(model: type[Model], database: Database, last: int | None) -> None:
    if not last:
        return
    table, column = model._meta.db_table, model._meta.pk.column
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, column, last])
