"""Each button of each page in the route table."""

from functools import partial

import pytest
from django import forms as django_forms
from django.contrib.sessions.models import Session
from django.db import transaction
from django.urls import resolve, reverse

from courses.pages.editing import EditForm
from tests.courses.resubmission.pages import (
    PAGES,
    all_rows,
    browser_of,
    fill,
    forms_on,
    twin_of,
)
from tests.races import together
from tests.routes import ROUTES, url_of, visitor

OWN_PROTOCOL = {"answer_assignment", "preview_assignment"}


def outcome(response):
    cookies = {name: cookie.value for name, cookie in response.cookies.items()}
    return response.status_code, response.get("Location"), response.content, cookies


def presses(forms):
    return [form.request(button) for form in forms for button in form.buttons]


@pytest.mark.parametrize("name", [name for name in PAGES if name not in OWN_PROTOCOL])
def test_a_second_press_changes_nothing_and_gets_the_first_reply(name, cast):
    client, forms = forms_on(name, cast)
    before = all_rows()
    for address, data in presses(forms):
        with transaction.atomic():
            browser = twin_of(client)
            first = browser.post(address, data)
            assert first.status_code < 400 or first.status_code == 409
            after = all_rows()
            for repeater in (twin_of(client), browser) if after != before else ():
                assert outcome(repeater.post(address, data)) == outcome(first), address
                assert all_rows() == after, address
            transaction.set_rollback(True)


def row_counts():
    return {table: len(rows) for table, rows in all_rows().items()}


@pytest.mark.parametrize("name", [name for name in PAGES if name not in OWN_PROTOCOL])
@pytest.mark.django_db(transaction=True)
def test_two_presses_at_the_same_moment_act_once(name, cast, django_capture_on_commit_callbacks):
    client, forms = forms_on(name, cast)
    before = all_rows()
    for address, data in presses(forms):
        with transaction.atomic():
            with django_capture_on_commit_callbacks(execute=True):
                twin_of(client).post(address, data)
                acts = all_rows() != before
            expected = row_counts()
            transaction.set_rollback(True)
        if acts:
            first, second = together(*(partial(twin_of(client).post, address, data) for _ in range(2)))
            assert outcome(first) == outcome(second)
            assert row_counts() == expected
            return


@pytest.mark.parametrize(
    "name", [name for name in PAGES if name not in OWN_PROTOCOL and "stranger" not in ROUTES[name].allowed]
)
def test_a_form_sent_after_the_session_ended_is_offered_again(name, cast):
    client, forms = forms_on(name, cast)
    Session.objects.all().delete()
    before = all_rows()
    for address, data in presses(forms):
        browser = twin_of(client)
        assert "You were signed out" in browser.post(address, data, follow=True).text
        assert all_rows() == before
        if not any("password" in field for field in data):
            with transaction.atomic():
                browser.force_login(getattr(visitor(name, cast), "user", visitor(name, cast)))
                again, offered = fill(browser.get(reverse("held_forms")), "Send it again")
                assert again == address
                for field in data.keys() - {"csrfmiddlewaretoken", "page_author"}:
                    sent = data[field] if isinstance(data[field], list) else [data[field]]
                    assert offered.get(field, []) == sent
                transaction.set_rollback(True)


def effect_of(button):
    return button.get("name"), button.get("value"), button.get("formaction")


def is_visible(button):
    return not (
        button.find_parent(hidden=True) or button.has_attr("hidden") or button.has_attr("aria-hidden")
    )


# Here the main button would ignore what was just typed, so Enter presses another.
ENTER_PRESSES = {"answer": "Save", "upload": "Update the preview", "answer_assignment": "Save"}


@pytest.mark.parametrize("name", PAGES)
def test_enter_in_a_field_presses_the_main_button(name, cast):
    for form in forms_on(name, cast)[1]:
        if not form.element.select("input:not([type=hidden]), select"):
            continue
        visible = [button for button in form.buttons if is_visible(button)]
        route = resolve(form.request()[0].partition("?")[0]).url_name
        main = [button for button in visible if button.text.strip() == ENTER_PRESSES.get(route)]
        main = main or [button for button in visible if "primary" in button.get("class", [])] or visible
        if name != "preview_assignment":
            assert effect_of(form.buttons[0]) == effect_of(main[0])
            is_confirmation = "danger" in form.element.get("class", [])
            assert is_confirmation or "danger" not in main[0].get("class", [])


def forms_in_context(response):
    found = []
    for key in response.context.keys() if response.context else ():
        value = response.context[key]
        found += list(value) if isinstance(value, django_forms.BaseFormSet) else [value]
    return [each for each in found if isinstance(each, django_forms.BaseForm)]


# These start from stored values, but make something new or say in `seen` which mark they replace.
NOT_EDITS = {"CopyCourseForm", "CopyAssignmentForm", "MarkForm", "DecisionForm", "BlindForm", "ReasonsForm"}


@pytest.mark.parametrize("name", PAGES)
def test_a_form_that_shows_stored_values_is_an_edit_form(name, cast):
    url = url_of(name, cast)
    page = browser_of(visitor(name, cast)).get(url, follow=True)
    for form in forms_in_context(page):
        is_model_form = isinstance(form, django_forms.BaseModelForm)
        shows_stored = form.instance.pk if is_model_form else form.initial
        if shows_stored and type(form).__name__ not in NOT_EDITS:
            assert isinstance(form, EditForm)
            for field in form.visible_fields():
                assert (f'name="loaded-{field.html_name}"' in page.text) == (
                    f'name="{field.html_name}"' in page.text
                )
