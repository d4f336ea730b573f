import json
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import jwt
import pytest

from tests.services.site import Site


def query(site, statement):
    with closing(sqlite3.connect(site.data / "shortmark.sqlite3")) as database, database:
        return database.execute(statement).fetchall()


def answers(site):
    return query(site, "SELECT id, text, handed_in_at FROM courses_answer ORDER BY id")


@pytest.fixture(scope="module")
def backup(first_start, tmp_path_factory):
    folder = tmp_path_factory.mktemp("backups")
    first_start.run("backup", folder)
    [path] = folder.iterdir()
    return path


def test_a_backup_is_for_its_owner_alone_and_overwrites_nothing(backup, first_start):
    assert backup.stat().st_mode & 0o777 == 0o600
    assert "already exists" in first_start.refusal("backup", backup)


def test_there_is_no_backup_of_a_site_that_is_not_there(site):
    assert "SHORTMARK_DATA" in site.refusal("backup")
    assert not list(site.folder.iterdir())


def test_restoring_replaces_data_only_when_asked(backup, used_site, first_start):
    query(used_site, "UPDATE courses_answer SET text = 'since'")
    assert "--replace" in used_site.refusal("restore", backup)
    assert {text for _, text, _ in answers(used_site)} == {"since"}
    used_site.run("restore", backup, "--replace")
    assert answers(used_site) == answers(first_start)


def test_a_damaged_backup_changes_nothing(backup, used_site, first_start):
    data = bytearray(backup.read_bytes())
    data[len(data) // 2] ^= 1
    (used_site.folder / "damaged.zip").write_bytes(data)
    assert "damaged" in used_site.refusal("restore", "damaged.zip", "--replace")
    assert answers(used_site) == answers(first_start)


def test_serve_backs_up_before_it_migrates_and_a_later_release_restores_that(
    used_site, first_start, tmp_path
):
    used_site.run("migrate", "socialaccount", "0004")  # as an earlier release would have left it
    used_site.start("serve").kill()
    [backup] = used_site.data.glob("before-upgrade-*.zip")
    assert str(backup) in used_site.logs

    old = ZipFile(backup).extract("shortmark.sqlite3", tmp_path / "old")
    with closing(sqlite3.connect(old)) as database:
        assert (
            len(database.execute("SELECT * FROM django_migrations WHERE app = 'socialaccount'").fetchall())
            == 4
        )
    later = Site(tmp_path / "later")
    later.run("restore", backup)
    applied = "SELECT app, name FROM django_migrations ORDER BY 1, 2"
    assert query(later, applied) == query(used_site, applied) == query(first_start, applied)
    assert answers(later) == answers(first_start)
    assert (later.data / "secret_key").read_text() == (first_start.data / "secret_key").read_text()


def test_an_earlier_release_refuses_a_later_database_but_can_go_back(used_site, backup):
    query(used_site, "INSERT INTO django_migrations VALUES (999, 'courses', '9999_later', '2030-01-01')")
    query(used_site, "CREATE TABLE courses_later (course_id REFERENCES courses_course)")
    assert "later release" in used_site.refusal("serve")
    used_site.run("restore", backup, "--replace")
    assert not query(used_site, "SELECT * FROM sqlite_master WHERE name = 'courses_later'")


def test_the_key_for_an_lms_survives_a_backup(used_site, tmp_path):
    sign = "from grading.lti.tool_keys import sign; print(sign({}))"
    used_site.run("shell", "-v0", "-c", sign)
    [(key_id, public)] = query(used_site, "SELECT key_id, public_jwk FROM grading_toolkey")
    used_site.run("backup", tmp_path / "keys.zip")
    restored = Site(tmp_path / "restored")
    restored.run("restore", tmp_path / "keys.zip")
    token = restored.run("shell", "-v0", "-c", sign).strip()
    assert jwt.decode(token, jwt.PyJWK({"kty": "RSA"} | json.loads(public)), ["RS256"])
    assert jwt.get_unverified_header(token)["kid"] == key_id
