"""Backups from one kind of database into the other."""

import sqlite3
import zipfile

import pytest

from tests.services.site import Site


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("original")) as site:
        site.run("migrate")
        site.call("add_oddities")
        site.call("new_class", 3, 1, 2, 450)
        site.backup = site.folder / "site.zip"
        site.run("backup", site.backup)
        site.print = site.call("fingerprint")
        yield site


def test_sqlite_goes_into_postgresql_and_back_whole(original, postgresql, tmp_path):
    server, again = (
        Site(tmp_path / "server", DATABASE_URL=postgresql.new_database()),
        Site(tmp_path / "again"),
    )
    server.run("migrate")
    migrated = server.call("fingerprint")
    server.run("restore", original.backup)
    server.run("backup", tmp_path / "server.zip")
    again.run("restore", tmp_path / "server.zip")
    assert again.call("fingerprint") == original.print
    restored = server.call("fingerprint")
    assert restored["tables"] == original.print["tables"] and restored["next_id"] == original.print["next_id"]
    assert restored["shape"] == migrated["shape"]


def test_a_restore_that_fails_halfway_changes_nothing(original, postgresql, tmp_path):
    with zipfile.ZipFile(original.backup) as archive:
        copy = archive.extract("shortmark.sqlite3", tmp_path)
    with sqlite3.connect(copy) as database:
        database.execute("DELETE FROM courses_question WHERE id = 1")
    database.close()
    with zipfile.ZipFile(tmp_path / "broken.zip", "w") as archive:
        archive.write(copy, "shortmark.sqlite3")
    for site in Site(tmp_path / "server", DATABASE_URL=postgresql.new_database()), Site(tmp_path / "laptop"):
        site.run("restore", original.backup)
        assert "nothing was changed" in site.refusal("restore", tmp_path / "broken.zip", "--replace")
        assert site.call("fingerprint")["tables"] == original.print["tables"]
