"""The product's settings, with faults that a test sets off by an answer's text or a file."""

import os
import sys
import time
from pathlib import Path

from celery import Celery, signals

from shortmark.settings import *  # noqa: F403


@signals.worker_init.connect
def make_the_scorer_faulty(**signal):
    from grading.scoring import adaptive

    read = adaptive.read

    def faulty_read(question, texts, *more):
        for text in texts:
            if text.startswith("Poison"):
                raise RuntimeError(f"Cannot read {text!r}")
            if text.startswith("Stall") and not Path("stalled").exists():
                Path("stalled").write_text(str(os.getpgrp()))
                time.sleep(600)
        return read(question, texts, *more)

    adaptive.read = faulty_read


def send_perhaps_twice(app, *args, send=Celery.send_task, **options):
    if Path("twice").exists():
        send(app, *args, **options)
        Path("sent twice").touch()
    return send(app, *args, **options)


def stay_on_this_machine(event, arguments):
    """Notes and refuses any look-up of another host, or connection to one."""
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0]
    else:
        return
    if host not in ("127.0.0.1", "0.0.0.0", "::1", "localhost"):
        print(f"Outside contact: {event} {host}", file=sys.stderr)
        raise OSError("Outside contact")


Celery.send_task = send_perhaps_twice
sys.addaudithook(stay_on_this_machine)
