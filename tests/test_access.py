"""Every route, replayed as everyone."""

from copy import deepcopy

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from tests.routes import ROUTES, url_of
from tests.routes.route import ADMIN, ANYONE, MEMBERS, patterns


def test_every_route_is_in_the_table():
    assert {pattern.name for pattern in patterns()} == set(ROUTES)


def expected(route, who):
    if who in route.allowed:
        return "allowed"
    if who == "stranger":
        return "sign in"
    return 403 if who in MEMBERS or route.allowed == ADMIN else 404


def outcome(response):
    if response.status_code == 302 and response.url.startswith(reverse("account_login") + "?next="):
        return "sign in"
    return response.status_code if response.status_code in (403, 404, 405, 500) else "allowed"


@pytest.mark.parametrize("name", ROUTES)
def test_only_those_allowed_get_in(name, cast, client_of):
    route, url = ROUTES[name], url_of(name, cast)
    for who in sorted(ANYONE):
        client = Client() if who == "stranger" else client_of(getattr(cast, who))
        cookies = client.cookies
        for method in ["post"] if route.post_only else ["get", "post"]:
            with transaction.atomic():
                client.cookies = deepcopy(cookies)
                got = outcome(getattr(client, method)(url))
                transaction.set_rollback(True)
            only_reads = got == 405 and method == "post" and not route.post_only
            assert only_reads or got == expected(route, who), f"{method} {url} as {who}"
