"""Every route, sent a NUL, other control characters, over-long text and huge numbers in each field it has."""

import re
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from django.apps import apps
from django.db import connection, models, transaction
from django.test import Client
from django.urls import resolve

from tests.routes import ROUTES, url_of

UNFIT = ["²\0\x01\x1b\x7f", "x" * 10_001, "9" * 30]
QUERY_NAMES = ["page", "next"]


def forms_on(response, url):
    """Each form's method and address, and what it sends when it is filled in and a button is pressed."""
    for form in BeautifulSoup(response.content, "html.parser").select("main form:not([method=dialog])"):
        data = {}
        for field in form.select("input[name], textarea[name], select[name]"):
            if field.get("type") != "file":
                option = field.select_one("option[selected]") or field.select_one("option:last-child")
                filler = "1" if field.has_attr("required") else ""
                data[field["name"]] = (option or field).get("value") or field.text.strip() or filler
        for button in form.select("button[name]")[:1]:
            data[button["name"]] = button.get("value", "")
        data.pop("csrfmiddlewaretoken", None)
        yield form.get("method", "get").lower(), urlsplit(form.get("action") or url).path or url, data


def assert_postgresql_could_hold(statements):
    """SQLite stores whatever it is given, which would stop a move to PostgreSQL later."""
    for model in apps.get_models():
        if any(
            sql.startswith(("INSERT", "UPDATE")) and f'"{model._meta.db_table}"' in sql[:60]
            for sql in statements
        ):
            for field in model._meta.concrete_fields:
                if isinstance(field, models.CharField | models.TextField | models.JSONField):
                    for value in model._base_manager.values_list(field.name, flat=True):
                        assert "\\x00" not in repr(value), field
                        assert (
                            not isinstance(field, models.CharField) or len(value or "") <= field.max_length
                        ), field


def send(client, method, url, data):
    statements = []
    with transaction.atomic():
        with connection.execute_wrapper(lambda run, sql, *more: statements.append(sql) or run(sql, *more)):
            assert getattr(client, method)(url, data).status_code < 500
        if not connection.needs_rollback:
            assert_postgresql_could_hold(statements)
        transaction.set_rollback(True)


@pytest.mark.parametrize("name", [name for name, route in ROUTES.items() if not route.post_only])
def test_no_field_gives_a_500(name, cast, client_of):
    url, allowed = url_of(name, cast), ROUTES[name].allowed
    who = next(each for each in ("stranger", "instructor", "student", "admin") if each in allowed)
    client = Client() if who == "stranger" else client_of(getattr(cast, who))
    page = client.get(url, follow=True)
    is_page = page.status_code == 200 and page["Content-Type"].startswith("text/html")
    found = forms_on(page, url) if is_page else []
    forms = {(resolve(action).url_name, method): (method, action, data) for method, action, data in found}
    for value in UNFIT:
        send(client, "get", url, dict.fromkeys(QUERY_NAMES, value[:500]))
        for method, action, data in forms.values():
            for field in {re.sub(r"\d", "", each): each for each in data}.values():  # one of each kind
                send(client, method, action, data | {field: value})


@pytest.mark.parametrize(
    "address", ["/?q=a%00b", "/a%00b/", "/?q=" + "x" * 9000], ids=["query", "path", "long"]
)
def test_an_unfit_address_gets_a_page_that_says_so(client, db, address):
    assert "could not be read" in client.get(address).text
