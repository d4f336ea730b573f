"""A client that sends a page's forms as a browser would, with the CSRF check on."""

import re
from copy import deepcopy
from dataclasses import dataclass
from urllib.parse import urljoin

from bs4 import BeautifulSoup, SoupStrainer
from django.apps import apps
from django.db import connection
from django.test import Client
from django.urls import reverse

from courses.models import SealedRecord
from tests.cast import account
from tests.routes import ROUTES, url_of, visitor

PAGES = [name for name, route in ROUTES.items() if not route.post_only]
BUTTONS = "button:not([type=button], [popovertarget])"


def browser_of(person=None):
    client = Client(enforce_csrf_checks=True)
    if person:
        client.force_login(account(person))
    return client


def twin_of(client):
    """The same browser, before any later reply has changed its cookies."""
    twin = browser_of()
    twin.cookies = deepcopy(client.cookies)
    return twin


@dataclass
class Form:
    element: object
    page_url: str

    @property
    def buttons(self):
        return [button for button in self.element.select(BUTTONS) if not button.has_attr("form")]

    def values(self):
        """What the fields hold, with something typed in those that must be filled in."""
        data = {}
        for field in self.element.select("input[name], textarea[name], select[name]"):
            if field.get("type") in ("checkbox", "radio"):
                values = [field.get("value", "on")] if field.has_attr("checked") else []
            elif field.name == "select":
                values = [(field.select_one("option[selected]") or field.select_one("option"))["value"]]
            else:
                text = field.get("value") or field.text.removeprefix("\n")
                text = re.sub(r"\r?\n", "\r\n", text)
                values = [text or ("1" if field.has_attr("required") else "")]
            data.setdefault(field["name"], []).extend(values)
        return data

    def request(self, button=None, **typed):
        """The address and data that pressing this button sends. With none, Enter is pressed."""
        button = button or self.buttons[0]
        address = urljoin(self.page_url, button.get("formaction") or self.element.get("action"))
        pressed = {button["name"]: button.get("value", "")} if button.get("name") else {}
        return address.partition("#")[0], self.values() | pressed | typed


def forms_in(response):
    url = response.wsgi_request.get_full_path()
    if not response["Content-Type"].startswith("text/html"):
        return []
    return forms_in_html(response.text, url)


def forms_in_html(html, url):
    main = BeautifulSoup(html, "html.parser", parse_only=SoupStrainer("main"))
    return [Form(each, url) for each in main.find_all("form")]


def forms_on(name, cast):
    """The route's visitor, and the POST forms on its page."""
    url = url_of(name, cast)
    client = browser_of(visitor(name, cast))
    forms = forms_in(client.get(url, follow=True))
    return client, [form for form in forms if form.element.get("method") == "post" and form.buttons]


def fill(response, label, **typed):
    """The address and data sent by the button with this label."""
    for form in forms_in(response):
        for button in form.buttons:
            if button.text.strip() == label:
                return form.request(button, **typed)
    raise AssertionError(f"No button says {label}.")


def open_page(client, name, *objects):
    return client.get(reverse(name, args=[each.pk for each in objects]), follow=True)


def all_rows():
    """By table. This runs around every press, and the ORM would take ten times as long."""
    rows = {}
    with connection.cursor() as cursor:
        for model in [
            *apps.get_app_config("courses").get_models(),
            *apps.get_app_config("grading").get_models(),
        ]:
            if model is not SealedRecord:
                table = model._meta.db_table
                cursor.execute(f'SELECT * FROM "{table}" ORDER BY "{model._meta.pk.column}"')
                rows[table] = cursor.fetchall()
    return rows
