import re
import signal
import socket
import sqlite3
from contextlib import closing

from tests.services.processes import accepts, until


def accounts_shown(log):
    return dict(re.findall(r"^  (\w+) +(\w{16})$", log, re.MULTILINE))


def test_the_first_start_shows_its_address_and_random_passwords(first_start):
    accounts = accounts_shown(first_start.logs)
    assert list(accounts) == ["admin", "instructor", "student"] and len(set(accounts.values())) == 3
    assert f"http://127.0.0.1:{first_start.port}/" in first_start.logs
    assert first_start.seen["home"].headers["Location"].startswith("/account/sign-in/")


def test_the_data_is_for_its_owner_alone(first_start):
    paths = [first_start.data, first_start.data / "secret_key", first_start.data / "shortmark.sqlite3"]
    assert [path.stat().st_mode & 0o777 for path in paths] == [0o700, 0o600, 0o600]


def test_ctrl_c_stops_everything_quietly(first_start):
    assert first_start.seen["status"] == 0 and not accepts(first_start.port)
    assert not re.search("Traceback|ERROR|WARNING", first_start.logs)


def test_a_data_folder_has_one_server_at_a_time(first_start):
    refused = first_start.seen["second server"]
    assert refused.returncode == 1 and refused.stderr.startswith("Shortmark is already running")


def test_a_second_start_keeps_everything_and_scores_without_outside_contact(used_site, first_start):
    server = used_site.start("serve")
    until(lambda: used_site.health()["waiting_answers"] == 0, "the sample to be scored", pause=0.3)
    assert not accepts(used_site.port, "127.0.0.2")  # it listens on 127.0.0.1 alone
    server.send(signal.SIGTERM)
    assert server.wait() == 0
    assert used_site.logs.startswith("Shortmark is at") and "Outside contact" not in used_site.logs
    assert (used_site.data / "secret_key").read_text() == (first_start.data / "secret_key").read_text()
    assert not list(used_site.data.glob("*.zip"))


def test_one_setting_serves_a_classroom_and_the_sample_can_be_left_out(empty_site):
    host = f"teacher.local:{empty_site.port}"
    empty_site.start("serve", "--no-sample", SHORTMARK_URL=f"http://{host}", PORT="")
    assert empty_site.get("/account/sign-in/", "127.0.0.2", Host=host).status == 200
    assert empty_site.get("/account/sign-in/", Host="elsewhere.local").status == 400
    assert list(accounts_shown(empty_site.logs)) == ["admin"] and f"http://{host}/" in empty_site.logs
    with closing(sqlite3.connect(empty_site.data / "shortmark.sqlite3")) as database:
        assert database.execute("SELECT count(*) FROM courses_course").fetchone() == (0,)


def test_a_port_in_use_gets_one_line(site):
    with socket.create_server(("127.0.0.1", site.port)):
        assert f"Port {site.port} cannot be used" in site.refusal("serve")


def test_a_weak_secret_key_is_refused(site):
    assert site.refusal("serve", SHORTMARK_SECRET_KEY="changeme").startswith("SHORTMARK_SECRET_KEY")
