"""The files in deploy/. nginx runs for real, in front of gunicorn."""

import shutil
import ssl
import subprocess
import sys
import time
from datetime import datetime
from http.client import HTTPSConnection
from urllib.parse import urlencode

import pytest

from tests.services.people import Reply
from tests.services.processes import Server, free_port
from tests.services.servers import program
from tests.services.site import ROOT, Site

DEPLOY = ROOT / "deploy"


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgresql, redis):
    folder, port = tmp_path_factory.mktemp("deploy"), free_port()
    variables = {"SHORTMARK_URL": f"https://localhost:{port}", "SHORTMARK_PROXY_STAMPS_ARRIVAL": "1"}
    with Site.in_production(folder, postgresql, redis, **variables) as site:
        site.web, site.proxy = site.start("web", "--processes=1"), nginx(folder, port, site.port)
        site.callback(site.proxy.kill)
        site.proxy.start()
        yield site


def nginx(folder, port, upstream):
    """deploy/nginx.conf as it is, but for its ports and paths."""
    request = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(request.split(), cwd=folder, check=True, capture_output=True)
    text = (DEPLOY / "nginx.conf").read_text()
    for old, new in {
        ":8000;": f":{upstream};",
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        "/etc/shortmark/tls": str(folder),
        "/var/log/nginx": str(folder),
    }.items():
        assert old in text
        text = text.replace(old, new)
    spools = "".join(
        f"{kind}_temp_path {folder}/spool;" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; pid {folder}/pid; events {{}} http {{ {spools}\n{text} }}"
    )
    return Server([program("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"], folder / "nginx.log", port)


def through_proxy(site, path, form=None, **headers):
    trust = ssl.create_default_context(cafile=site.folder / "fullchain.pem")
    connection = HTTPSConnection("localhost", site.proxy.port, context=trust)
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
    with connection.getresponse() as response:
        reply = Reply(response.status, response.getheaders(), response.read().decode())
    connection.close()
    return reply


def test_djangos_deployment_check_is_clean(site):
    assert "no issues (0 silenced)" in site.run("check", "--deploy", "--fail-level=WARNING")


def test_an_admin_signs_in_over_tls(site):
    password = {"DJANGO_SUPERUSER_PASSWORD": "a long enough password"}
    site.run("createsuperuser", "--no-input", "--username=admin", "--email=admin@example.org", **password)
    page = through_proxy(site, "/account/sign-in/")
    assert page.header("strict-transport-security")
    form = {"login": "admin", "password": "a long enough password"}
    form["csrfmiddlewaretoken"] = page.field("csrfmiddlewaretoken")
    cookie, origin = page.header("set-cookie")[0].split(";")[0], site.environment["SHORTMARK_URL"]
    reply = through_proxy(site, "/account/sign-in/", form, Cookie=cookie, Origin=origin)
    assert reply.status == 302
    assert all("Secure" in each for each in reply.header("set-cookie") if '=""' not in each)
    assert through_proxy(site, "/static/css/shortmark.css").status == 200
    assert not site.data.exists()


def test_plain_http_is_sent_to_https_except_for_the_health_check(site):
    assert site.get("/account/").headers["Location"] == site.environment["SHORTMARK_URL"] + "/account/"
    assert site.health()["broker"]


def test_the_proxy_sets_a_requests_arrival_time_whatever_the_browser_says(site):
    plan = site.call("new_class", 1, 0, 1, 0)
    cookie, path = f"sessionid={plan['students'][0]['session']}", f"/assignments/{plan['assignment']}/answer/"
    form = {"page": through_proxy(site, path, Cookie=cookie).field("page")}
    form |= {f"text-{plan['questions'][0]}": "Now", f"base-{plan['questions'][0]}": 0}
    before = time.time()
    through_proxy(site, path + "save/", form, Cookie=cookie, **{"X-Request-Start": f"t={before - 100}"})
    assert datetime.fromisoformat(site.call("last_save")).timestamp() > before - 1


def test_no_log_holds_a_link_or_a_search_even_when_gunicorn_is_down(site):
    paths = ["/join/hush-hush/", "/account/reset/1-hush-hush/", "/?q=hush-hush"]
    for path in paths:
        through_proxy(site, path, Referer="https://localhost/join/hush-hush/")
    site.web.kill()
    try:
        assert {through_proxy(site, path).status for path in paths} == {502}
    finally:
        site.web.start()
    logs = site.logs + site.proxy.output + (site.folder / "access.log").read_text()
    assert "GET /join/... 502" in logs and "hush" not in logs


@pytest.mark.parametrize(
    ("command", "changes", "named"),
    [
        ("web", {"SHORTMARK_SECRET_KEY": ""}, "SHORTMARK_SECRET_KEY"),
        ("worker", {"SHORTMARK_SECRET_KEY": "secret"}, "SHORTMARK_SECRET_KEY"),
        ("web", {"SHORTMARK_URL": ""}, "SHORTMARK_URL"),
        ("web", {"SHORTMARK_URL": "http://classroom.local"}, "SHORTMARK_URL"),
        ("beat", {"DATABASE_URL": ""}, "DATABASE_URL"),
    ],
)
def test_an_incomplete_setting_stops_the_start(site, command, changes, named):
    assert site.refusal(command, **changes).startswith(named)


def test_a_database_that_is_missing_or_not_migrated_stops_the_start(site, postgresql):
    assert "DATABASE_URL" in site.refusal("web", DATABASE_URL=postgresql.url("missing"))
    assert "shortmark migrate" in site.refusal("web", DATABASE_URL=postgresql.new_database())


def test_systemd_accepts_the_units(tmp_path):
    for unit in (DEPLOY / "systemd").iterdir():
        text = unit.read_text().replace("/opt/shortmark/bin/shortmark", sys.executable)  # it must exist
        (tmp_path / unit.name).write_text(text)
    done = subprocess.run([program("systemd-analyze"), "verify", *tmp_path.iterdir()], capture_output=True)
    assert done.returncode == 0 and b"shortmark" not in done.stderr, done.stderr


def find_compose():
    """Debian's `docker` comes without it."""
    for command in ["docker", "compose"], ["docker-compose"]:
        if (
            shutil.which(command[0])
            and subprocess.run([*command, "version"], capture_output=True).returncode == 0
        ):
            return command
    return pytest.skip("Docker Compose is not installed.")


def test_compose_accepts_its_file(tmp_path):
    compose = find_compose()
    folder = shutil.copytree(DEPLOY, tmp_path / "deploy", ignore=shutil.ignore_patterns(".env", "tls"))
    (folder / ".env").write_text(
        "SHORTMARK_URL=https://a.test\nSHORTMARK_SECRET_KEY=k\nPOSTGRES_PASSWORD=p\n"
    )
    done = subprocess.run([*compose, "config"], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "postgres://shortmark:p@database/shortmark" in done.stdout
