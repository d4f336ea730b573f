"""`serve` with more browsers than its system allows at first. Each keeps its connection open."""

import resource
import socket
import sys
from contextlib import closing
from http.client import HTTPConnection
from threading import Thread
from types import SimpleNamespace

import pytest
from waitress.adjustments import Adjustments

from shortmark.server.web import Channel

LIMITED = """
import os, resource, sys
resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard}))
os.execv(sys.argv[1], sys.argv[1:])
"""
LIKE_WINDOWS = """
import runpy, select, subprocess, sys

def select_512(*lists, real=select.select):
    if max(map(len, lists[:3])) > 512:
        raise ValueError("too many file descriptors in select()")
    return real(*lists)

del select.poll
select.select, sys.argv = select_512, sys.argv[2:]
sys.path.insert(0, sys.argv[0].removesuffix("manage.py"))
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@pytest.fixture(autouse=True)
def enough_files_for_the_browsers():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 1024), hard))


def visit(browser):
    browser.request("GET", "/static/css/shortmark.css")
    with browser.getresponse() as response:
        return response.status == 200 and response.read()


def crowd(site, launcher, size):
    site.start("serve", "--no-sample", prefix=[sys.executable, "-c", launcher])
    browsers = []
    for _ in range(size):
        # Less than the two minutes after which waitress drops any idle connection.
        browsers.append(site.enter_context(closing(HTTPConnection("127.0.0.1", site.port, timeout=90))))
        assert visit(browsers[-1])
    assert site.health()["database"] and "Traceback" not in site.logs
    return browsers


def test_it_raises_its_limit_on_open_files(empty_site):
    browsers = crowd(empty_site, LIMITED.format(hard=1024), 300)
    assert visit(browsers[0])  # on the same connection


def test_idle_connections_make_room_where_the_limit_cannot_be_raised(empty_site):
    crowd(empty_site, LIMITED.format(hard=256), 300)


def test_it_stays_within_the_512_sockets_of_windows(empty_site):
    crowd(empty_site, LIKE_WINDOWS, 600)


def test_the_server_waits_for_a_thread_that_is_sending_and_does_not_spin():
    ours, browser = socket.socketpair()
    with ours, browser:
        channel = Channel(SimpleNamespace(active_channels={}), ours, None, Adjustments(), map={})
        channel.requests.append("in hand")
        server = Thread(target=channel.handle_write)
        with channel.outbuf_lock:  # as the request's thread holds it
            channel.outbufs[-1].append(b"reply")
            channel.total_outbufs_len = 5
            server.start()
            server.join(0.1)
        server.join()
        assert not channel.writable()
        assert browser.recv(5) == b"reply"
