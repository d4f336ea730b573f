import socket
import threading
import time
from email.utils import formatdate

import pytest

from grading.lti import calls
from grading.lti.calls import CallFailed, call, call_service, service_pages
from grading.lti.names import ROSTER_SCOPE, SCORE_SCOPE
from tests.grading.lti.launching import register

ROSTER = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"


def roster(lms, platform, scopes=(ROSTER_SCOPE,)):
    pages = service_pages(platform, scopes, lms.course.roster_url, accept=ROSTER)
    return [member["name"] for page in pages for member in page["members"]]


def cause_of(function, *arguments, **options):
    with pytest.raises(CallFailed) as failure:
        function(*arguments, **options)
    return failure.value.cause


def test_pages_are_followed_with_one_token_for_each_client_and_scopes(lms, platform):
    names = [lms.course.enrol(f"Pupil {number}").name for number in range(5)]
    lms.page_size = 2
    assert roster(lms, platform) == roster(lms, platform) == names
    assert len(lms.received("token")) == 1
    roster(lms, platform, [ROSTER_SCOPE, SCORE_SCOPE])
    roster(lms, register(lms))
    assert len(lms.received("token")) == 3
    lms.tokens.clear()
    assert roster(lms, platform) == names


def test_nothing_leads_a_call_away_from_the_platform(lms, new_lms, platform):
    other = new_lms()
    disguised = [f"{lms.url}@{other.url[7:]}/jwks", f"{other.url}\\@{lms.url[7:]}/jwks"]
    for url in (other.jwks_url, *disguised):
        assert cause_of(call, platform.origins, "GET", url) == "elsewhere"
    lms.refuse("roster", 302, times=1, location=other.jwks_url)
    assert cause_of(roster, lms, platform) == "elsewhere"
    lms.refuse("roster", 200, times=1, body='{"members": []}', link=f'<{other.jwks_url}>; rel="next"')
    assert cause_of(roster, lms, platform) == "elsewhere"
    assert not other.received("jwks")

    lms.refuse("jwks", 302, times=1, location="/jwks")
    assert call(platform.origins, "GET", lms.jwks_url).json()["keys"]
    lms.refuse("roster", 200, times=1, body='{"members": []}', link=f'<{lms.course.roster_url}>; rel="next"')
    assert cause_of(roster, lms, platform) == "endless"


def test_refusals_and_large_replies_name_their_cause(lms, platform, monkeypatch):
    lms.refuse("token", 429, times=1, retry_after=30)
    with pytest.raises(CallFailed, match="429") as failure:
        roster(lms, platform)
    assert (failure.value.is_temporary, failure.value.retry_after) == (True, 30)
    monkeypatch.setattr(calls, "LARGEST_REPLY", 100)
    assert cause_of(call, platform.origins, "GET", lms.jwks_url) == "too_large"
    platform.is_active = False
    assert cause_of(call_service, platform, [ROSTER_SCOPE], "GET", lms.course.roster_url) == "off"


def test_a_wait_may_be_a_date_and_is_at_most_a_day(lms, platform):
    in_ten_hours = formatdate(time.time() + 36_000, usegmt=True)
    for header, seconds in [(in_ten_hours, 36_000), (10**30, 86_400), ("soon", 0)]:
        lms.refuse("jwks", 503, times=1, retry_after=header)
        with pytest.raises(CallFailed) as failure:
            call(platform.origins, "GET", lms.jwks_url)
        assert failure.value.retry_after == pytest.approx(seconds, rel=0.01)


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nX: ", b"HTTP/1.1 200 OK\r\n\r\n"])
def test_the_timeout_is_for_the_whole_call_however_the_reply_drips(start, monkeypatch):
    monkeypatch.setattr(calls, "TIMEOUT", 0.3)
    over = threading.Event()

    def drip(server):
        with server.accept()[0] as connection:
            connection.sendall(start)
            while not over.wait(0.05):
                connection.sendall(b"x")

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=drip, args=[server], daemon=True).start()
        url = f"http://127.0.0.1:{server.getsockname()[1]}"
        assert cause_of(call, [url], "GET", url) == "timeout"
        over.set()
