"""A class gets its slips, then signs in all at once from one address, through the default web server."""

import socket
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from http.cookiejar import CookieJar
from multiprocessing import get_context
from threading import Thread
from typing import Any
from urllib.parse import urlencode
from urllib.request import (
    HTTPCookieProcessor,
    HTTPErrorProcessor,
    HTTPHandler,
    HTTPRedirectHandler,
    OpenerDirector,
)

import benchmarks.scratch_site  # noqa: F401

# isort: split
from django.urls import reverse

from benchmarks.report import publish
from courses.models import Enrolment
from courses.people.actions.slips import issue_slips
from shortmark.server.web import web_server
from tests.cast import build_cast

STUDENTS = 300


def timed(work: Callable[[], Any]) -> tuple[Any, str]:
    """The result, and the seconds that it took on the clock and of this process's processor time."""
    wall, processor = time.perf_counter(), time.process_time()
    result = work()
    return result, f"{time.perf_counter() - wall:.1f} ({time.process_time() - processor:.1f})"


def sign_in(url: str, username: str, password: str) -> bool:
    """With no more of a browser than it takes, since the clients share the server's cores."""
    browser, cookies = OpenerDirector(), CookieJar()
    for handler in (HTTPHandler(), HTTPCookieProcessor(cookies), HTTPRedirectHandler(), HTTPErrorProcessor()):
        browser.add_handler(handler)
    page = browser.open(url).read().decode()
    token = page.partition('name="csrfmiddlewaretoken" value="')[2].partition('"')[0]
    form = {"login": username, "password": password, "csrfmiddlewaretoken": token}
    return b'id="sign-out"' in browser.open(url, urlencode(form).encode()).read()


def sign_all_in(url: str, logins: list[tuple[str, str]]) -> int:
    with ThreadPoolExecutor(len(logins)) as pool:
        return sum(pool.map(lambda login: sign_in(url, *login), logins))


def main() -> None:
    course = build_cast().course
    Enrolment.objects.bulk_create(Enrolment(course=course, name="Pupil") for _ in range(STUDENTS))
    slips, making = timed(lambda: issue_slips(course, course.enrolments.filter(user=None)))
    logins = [(slip.username, slip.password) for slip in slips]
    with ProcessPoolExecutor(1, get_context("fork")) as clients:
        clients.submit(int).result()  # forks now, before the server has threads
        listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
        Thread(target=web_server(listener).run, daemon=True).start()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}{reverse('account_login')}"
        signed_in, signing = timed(lambda: clients.submit(sign_all_in, url, logins).result())
    header = [f"{STUDENTS} slips, s", f"{STUDENTS} sign-ins, s", "Signed in"]
    publish("sign_in", header, [[making, signing, signed_in]])


if __name__ == "__main__":
    main()
