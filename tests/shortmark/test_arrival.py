import time

import pytest

from shortmark.arrival import LONGEST_WAIT, arrival_time


@pytest.mark.parametrize(
    ("is_on", "scheme", "stamp", "waited"),
    [
        (True, "https", "t=9970.5", 29.5),
        (False, "https", "t=9970.5", 0),
        (True, "http", "t=9970.5", 0),  # not from the proxy
        (True, "https", "t=1", LONGEST_WAIT),
        (True, "https", "t=99999", 0),
        (True, "https", "t=nan", 0),
        (True, "https", "", 0),
    ],
)
def test_the_proxys_stamp_counts_only_where_it_is_trusted(
    settings, monkeypatch, is_on, scheme, stamp, waited
):
    settings.PROXY_STAMPS_ARRIVAL = is_on
    monkeypatch.setattr(time, "time", lambda: 10_000)
    assert arrival_time({"wsgi.url_scheme": scheme, "HTTP_X_REQUEST_START": stamp}) == 10_000 - waited
