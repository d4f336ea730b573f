import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection

from courses.models import Answer
from tests.cast import add_answer

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def files(cast):
    """files() is all that SQLite has on disk, where Cleo has handed in an answer about zebras."""
    if connection.vendor != "sqlite":
        return None
    path = Path(connection.settings_dict["NAME"])
    connection.cursor().execute("PRAGMA secure_delete=OFF")  # as most builds of SQLite have it
    add_answer(cast.question, cast.classmate, "Zebras drink it. " * 500)
    return lambda: b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))


@pytest.mark.parametrize("what", ["person", "course"])
def test_a_deleted_answer_cannot_be_read_in_the_databases_files(cast, as_admin, files, what):
    assert not files or b"Zebras" in files()
    if what == "person":
        page = as_admin("admin_erase_account", cast.classmate.user, confirm="Cleo")
    else:
        as_admin("admin_archive", cast.course)
        page = as_admin("admin_purge", cast.course, confirm="Science")
    assert "may still hold" not in page.text
    assert not Answer.objects.filter(text__contains="Zebras").exists()
    assert not files or b"Zebras" not in files()


if connection.vendor == "sqlite":

    def test_the_admin_is_told_when_a_reader_keeps_the_text_on_disk(cast, as_admin, files):
        connection.cursor().execute("PRAGMA busy_timeout=10")
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM courses_answer").fetchall()
            page = as_admin("admin_erase_account", cast.classmate.user, confirm="Cleo")
        connection.close()
        assert "may still hold the deleted text" in page.text
