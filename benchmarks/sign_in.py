"""A class gets its slips, then signs in all at once from one address, through the default web server."""

import socket
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Thread
from typing import Any

import requests

import benchmarks.scratch_site  # noqa: F401

# isort: split
from django.test import override_settings
from django.urls import reverse

from benchmarks.report import publish
from courses.models import Course, Enrolment
from courses.people.actions.slips import Slip, issue_slips
from shortmark.server.web import web_server

STUDENTS = 300
HASHERS = {
    "Shortmark: 19 MiB, 2 passes": "courses.accounts.hashers.Argon2",
    "Django's default: 100 MiB, 2 passes": "django.contrib.auth.hashers.Argon2PasswordHasher",
}


def timed(work: Callable[[], Any]) -> tuple[Any, str]:
    """The result, and the seconds that it took on the clock and of processor time."""
    wall, processor = time.perf_counter(), time.process_time()
    result = work()
    return result, f"{time.perf_counter() - wall:.1f} ({time.process_time() - processor:.1f})"


def sign_in(site: str, slip: Slip) -> bool:
    with requests.Session() as browser:
        browser.trust_env = False
        url = site + reverse("account_login")
        token = browser.get(url).cookies["csrftoken"]
        form = {"login": slip.username, "password": slip.password, "csrfmiddlewaretoken": token}
        home = browser.post(url, form)
        return home.ok and 'id="sign-out"' in home.text


def measure(site: str) -> list[object]:
    course = Course.objects.create(title="Science")
    Enrolment.objects.bulk_create(Enrolment(course=course, name="Pupil") for _ in range(STUDENTS))
    slips, making = timed(lambda: issue_slips(course, course.enrolments.all()))
    with ThreadPoolExecutor(STUDENTS) as pool:
        signed_in, signing = timed(lambda: sum(pool.map(lambda slip: sign_in(site, slip), slips)))
    return [making, signing, signed_in]


def main() -> None:
    listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
    Thread(target=web_server(listener).run, daemon=True).start()
    rows = []
    for name, hasher in HASHERS.items():
        with override_settings(PASSWORD_HASHERS=[hasher]):
            rows.append([name, *measure(f"http://127.0.0.1:{listener.getsockname()[1]}")])
    publish("sign_in", ["Argon2id", f"{STUDENTS} slips, s", f"{STUDENTS} sign-ins, s", "Signed in"], rows)


if __name__ == "__main__":
    main()
