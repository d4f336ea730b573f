import runpy

import pytest
import requests
from django.test import Client
from django.urls import reverse

from courses.accounts.addresses import set_address
from courses.models import User
from shortmark import account_settings
from tests.courses.accounts.provider import CLIENT_ID, CLIENT_SECRET, Provider
from tests.people import accept, hand_out, holder, newcomer, slip_for, who


@pytest.fixture
def configure(monkeypatch, settings):
    def from_environment(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"SHORTMARK_OIDC_{name}", value)
        settings.SOCIALACCOUNT_PROVIDERS = runpy.run_path(account_settings.__file__)[
            "SOCIALACCOUNT_PROVIDERS"
        ]

    return from_environment


@pytest.fixture
def provider(configure, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with Provider() as provider:
        provider.claims = {"sub": "u1", "email": "Nadia@example.org", "email_verified": True}
        configure(ISSUER=provider.issuer, CLIENT_ID=CLIENT_ID, CLIENT_SECRET=CLIENT_SECRET, NAME="Campus")
        yield provider
        provider.shutdown()


@pytest.fixture
def nadia(cast):
    return newcomer(cast.course, email="nadia@example.org")


def visit_provider(client, **data):
    there = client.post(reverse("provider_sign_in"), data).url
    return requests.get(there, allow_redirects=False).headers["Location"]


def sign_in(client=None, **data):
    client = client or Client()
    return client.get(visit_provider(client, **data), follow=True)


def test_someone_on_a_list_gets_an_account_and_their_courses(cast, client, provider, nadia):
    elsewhere = newcomer(cast.other_instructor.course, email="nadia@example.org")
    assert "Sign in with Campus" in client.get(reverse("account_login")).text
    page = sign_in(client, next=reverse("account"))
    assert "you have no password here" in page.text
    assert who(client).name == "Nadia Benali"
    assert who(client) == holder(nadia) == holder(elsewhere)


def test_an_identity_keeps_its_account_when_its_address_changes(provider, nadia):
    sign_in()
    provider.claims["email"] = "n.benali@example.org"
    assert who(sign_in().client) == holder(nadia) is not None


def test_an_address_given_to_someone_new_does_not_open_the_account(provider, nadia):
    sign_in()
    provider.claims["sub"] = "u2"
    assert not who(sign_in().client)


def test_there_is_no_open_sign_up(cast, provider):
    before = User.objects.count()
    assert "No course has nadia@example.org on its list." in sign_in().text
    assert User.objects.count() == before


def test_an_unverified_claim_counts_only_from_a_trusted_domain(provider, configure, nadia):
    del provider.claims["email_verified"]
    configure(TRUSTED_DOMAINS="example.com")
    assert "did not confirm your email address" in sign_in().text
    configure(TRUSTED_DOMAINS="example.com, Example.org")
    assert who(sign_in().client) == holder(nadia) is not None


def test_an_existing_account_is_linked_only_if_its_address_was_verified(cast, provider):
    provider.claims["email"] = "sam@example.org"
    assert not who(sign_in().client)
    set_address(cast.student.user, "sam@example.org")
    assert who(sign_in().client) == cast.student.user


@pytest.mark.parametrize("way", ["link", "slip"])
def test_no_one_is_led_into_an_account_whose_password_an_instructor_may_know(
    cast, teacher, provider, nadia, way
):
    accept(hand_out(teacher, nadia)) if way == "link" else slip_for(teacher, nadia)
    elsewhere = newcomer(cast.other_instructor.course, email="nadia@example.org")
    assert who(sign_in().client) == holder(elsewhere) != holder(nadia)


def test_an_identity_is_not_linked_to_whoever_is_signed_in(cast, teacher, provider, nadia):
    sign_in(teacher, process="connect")
    assert who(teacher) == holder(nadia) != cast.instructor.user


def test_a_deactivated_account_stays_out(provider, nadia):
    sign_in()
    User.objects.filter(enrolments=nadia).update(is_active=False)
    assert "This account is deactivated." in sign_in().text


def test_a_reply_meant_for_another_browser_or_client_is_refused(provider, nadia):
    assert "did not work" in Client().get(visit_provider(Client()), follow=True).text
    provider.audience = "another client"
    assert "did not work" in sign_in().text
    assert holder(nadia) is None


def test_a_provider_that_is_down_gives_a_message(db, client, provider):
    provider.is_down = True
    assert "did not work" in client.post(reverse("provider_sign_in"), follow=True).text


def test_after_signing_out_the_provider_is_told_to_ask_again(client, provider, nadia):
    sign_in(client)
    client.post(reverse("account_logout"))
    sign_in(client)
    assert [asked.get("prompt") for asked in provider.requests.values()] == [None, "login"]


@pytest.mark.parametrize("value", [False, "false"])
@pytest.mark.parametrize("where", ["only_in_token", "only_in_user_info"])
def test_a_trusted_domain_does_not_override_a_provider_that_says_unverified(
    provider, configure, nadia, caplog, where, value
):
    configure(TRUSTED_DOMAINS="example.org")
    del provider.claims["email_verified"]
    getattr(provider, where)["email_verified"] = value
    assert "did not confirm your email address" in sign_in().text
    assert holder(nadia) is None and "email_verified is false" in caplog.text


def test_an_address_that_is_only_in_the_id_token_counts(provider, nadia):
    provider.claims, provider.only_in_token = {"sub": "u1"}, provider.claims
    assert who(sign_in().client) == holder(nadia) is not None


def test_one_verified_address_does_not_confirm_another(provider, nadia):
    del provider.claims["email_verified"]
    provider.only_in_token = {"email": "other@example.org", "email_verified": True}
    assert not who(sign_in().client)


def test_user_info_about_someone_else_is_refused(provider, nadia):
    provider.only_in_user_info = {"sub": "u2"}
    assert not who(sign_in().client)


def test_the_client_can_be_set_to_basic_authentication(provider, configure, nadia, caplog):
    provider.wants_basic = True
    assert not who(sign_in().client)
    assert "the provider gave no token (invalid_client)" in caplog.text
    configure(CLIENT_AUTH="basic")
    assert who(sign_in().client) == holder(nadia) is not None


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"audience": "another client"}, "the ID token was refused (Audience"),
        ({"only_in_token": {"iss": "another tenant"}}, "the ID token was refused (Invalid issuer"),
        ({"claims": {"sub": "u1"}}, "the provider sent no email address"),
        ({"claims": {"sub": "u1", "email": "nadia@example.org"}}, "SHORTMARK_OIDC_TRUSTED_DOMAINS"),
        ({"is_down": True}, "503"),
        ({}, "no account or course has the address"),
    ],
)
def test_a_failure_is_logged_with_its_cause_and_no_address(db, client, provider, caplog, changes, cause):
    way_back = visit_provider(client)
    vars(provider).update(changes)
    assert client.get(way_back).url == reverse("account_login")
    assert cause in caplog.text and "nadia" not in caplog.text.lower()


def test_the_providers_error_code_is_logged_and_no_other_text(db, client, provider, caplog):
    client.get(visit_provider(client) + "&error=invalid_scope&error_description=hush")
    client.get(visit_provider(client) + "&error=hush%0Ahush")
    assert "the provider answered invalid_scope" in caplog.text and "hush" not in caplog.text
