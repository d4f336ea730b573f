import sys
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command

from shortmark import environment, readiness


@pytest.mark.parametrize(
    ("typed", "url", "port"),
    [
        (" HTTPS://Marks.Example.edu:443/ ", "https://marks.example.edu", 443),
        ("http://192.168.1.20:8000", "http://192.168.1.20:8000", 8000),
        ("http://teacher-laptop", "http://teacher-laptop", 80),
    ],
)
def test_the_sites_address_is_read_as_people_type_it(monkeypatch, typed, url, port):
    monkeypatch.setenv("SHORTMARK_URL", typed)
    address = environment.site_address()
    assert (address.url, address.port) == (url, port)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SHORTMARK_URL", "marks.example.edu"),
        ("SHORTMARK_URL", "http://marks.example.edu"),
        ("SHORTMARK_URL", "https://example.edu/marks"),
        ("SHORTMARK_URL", "https://me:hush@example.edu"),
        ("SHORTMARK_URL", "https://example.edu:port"),
        ("SHORTMARK_URL", "https://*"),
        ("SHORTMARK_URL", "http://0.0.0.0:8000"),
        ("DATABASE_URL", "mysql://me:hush@host/name"),
        ("DATABASE_URL", "postgres://me:hush#hush@host/name"),
        ("DATABASE_URL", "postgres://me:hush@host"),
        ("DATABASE_URL", "hush"),
        ("CELERY_BROKER_URL", "filesystem://:hush@"),
    ],
)
def test_a_wrong_setting_is_named_and_no_password_is_quoted(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured) as refusal:
        environment.site_address(), environment.postgresql(), environment.broker_url()
    assert str(refusal.value).startswith(name) and "hush" not in str(refusal.value)


def test_a_wrong_setting_stops_a_command_with_one_line(site):
    assert site.refusal("serve", SHORTMARK_URL="example.edu").startswith("SHORTMARK_URL")


@pytest.mark.parametrize(
    "command",
    ["gunicorn shortmark.wsgi --bind=127.0.0.1:0 --no-control-socket", "celery -A shortmark worker"],
)
def test_gunicorn_and_celery_refuse_to_start_with_no_broker(site, command):
    done = site.attempt(*command.split(), command=[sys.executable, "-m"])
    assert done.returncode != 0 and done.stderr.count("CELERY_BROKER_URL is not set") == 1


@pytest.mark.parametrize(
    ("url", "authority", "named"),
    [
        ("rediss://:hush@host/0?ssl_cert_reqs=none", "", "CELERY_BROKER_URL"),
        ("rediss://:hush@host/0?ssl_cert_reqs=REQUIRED", "", "CELERY_BROKER_URL"),
        ("rediss://:hush@host/0?ssl_check_hostname=False", "", "CELERY_BROKER_URL"),
        ("rediss://:hush@host/0?ssl_certfile=mine.pem", "authority.pem", "SHORTMARK_BROKER_CA cannot"),
        ("rediss://:hush@host/0", "missing.pem", "SHORTMARK_BROKER_CA must"),
        ("amqps://me:hush@host/", __file__, "SHORTMARK_BROKER_CA must"),
        ("redis://:hush@host/0", "authority.pem", "SHORTMARK_BROKER_CA is set"),
    ],
)
def test_a_setting_that_would_not_check_the_brokers_certificate_is_refused(
    monkeypatch, url, authority, named
):
    monkeypatch.setenv("CELERY_BROKER_URL", url)
    monkeypatch.setenv("SHORTMARK_BROKER_CA", authority)
    with pytest.raises(ImproperlyConfigured) as refusal:
        environment.broker_tls()
    assert str(refusal.value).startswith(named) and "hush" not in str(refusal.value)


@pytest.mark.parametrize("command", ["web", "worker"])
def test_on_windows_the_separate_processes_say_that_they_need_unix(command, monkeypatch, capsys):
    monkeypatch.setattr(readiness, "sys", SimpleNamespace(platform="win32", stderr=sys.stderr, exit=sys.exit))
    with pytest.raises(SystemExit):
        call_command(command)
    [line] = capsys.readouterr().err.splitlines()
    assert f"`{command}` needs Unix" in line
