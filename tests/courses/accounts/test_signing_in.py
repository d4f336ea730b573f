import time
from types import SimpleNamespace

import pytest
from django.contrib.auth.hashers import make_password
from django.core.cache import cache
from django.test import Client
from django.urls import reverse

from courses.accounts import guesses
from courses.accounts.addresses import set_address
from courses.models import User
from shortmark import account_settings
from tests.cast import PASSWORD, add_user
from tests.people import NEW_PASSWORD, choose_password, link_in, sign_in, who
from tests.races import together


def test_the_front_page_leads_to_signing_in(db, client):
    page = client.get("/", follow=True)
    assert page.request["PATH_INFO"] == reverse("account_login")


@pytest.mark.parametrize("login", ["sam", " Sam ", "SAM@example.org"])
def test_a_username_or_an_address_signs_in(cast, login):
    assert who(sign_in(login, PASSWORD)) == cast.student.user


@pytest.mark.parametrize("login", ["sam", "nobody", "nobody@example.org"])
def test_a_refusal_does_not_say_whether_the_account_exists(cast, client, login):
    page = client.post(reverse("account_login"), {"login": login, "password": "wrong"})
    assert "The username, address or password is not right." in page.text


@pytest.mark.parametrize("text", ["sam\0", "s" * 5000])
def test_impossible_input_gets_an_error_beside_its_field(db, client, text):
    page = client.post(reverse("account_login"), {"login": text, "password": text})
    assert set(page.context["form"].errors) == {"login", "password"}


def test_guesses_are_counted_for_the_account_under_all_its_names(cast):
    for login in ["sam", "SAM@example.org"] * 5:
        sign_in(login, "a guess")
    assert not who(sign_in("sam", PASSWORD))
    assert who(sign_in("cleo", PASSWORD))


def test_a_right_password_does_not_wipe_the_count_but_five_minutes_do(cast, monkeypatch):
    for password in ["a guess"] * 9 + [PASSWORD, "a guess"]:
        sign_in("sam", password)
    assert not who(sign_in("sam", PASSWORD))
    monkeypatch.setattr(guesses, "time", SimpleNamespace(time=lambda: time.time() + 301))
    assert who(sign_in("sam", PASSWORD))


@pytest.mark.django_db(transaction=True)
def test_guesses_sent_at_once_are_all_counted():
    cache.clear()

    def guess():
        return Client().post(reverse("account_login"), {"login": "nobody", "password": "a guess"}).text

    assert sum("Too many wrong passwords" in page for page in together(*[guess] * 13)) == 3


def test_a_class_behind_one_address_is_not_throttled(db):
    for user in [add_user(f"pupil{number}") for number in range(35)]:  # past allauth's own limits
        sign_in(user.username, "a typo")
        assert who(sign_in(user.username, PASSWORD)) == user


def test_passwords_are_hashed_as_owasp_recommends(settings):
    settings.PASSWORD_HASHERS = account_settings.PASSWORD_HASHERS
    assert make_password(PASSWORD).startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")


def test_signing_in_leads_to_no_other_site(cast, client):
    data = {"login": "sam", "password": PASSWORD, "next": "https://elsewhere.example.org/"}
    assert client.post(reverse("account_login"), data).url == "/"


def test_a_session_ends_with_the_browser_unless_asked_otherwise(cast, client):
    assert sign_in("sam", PASSWORD).session.get_expire_at_browser_close()
    client.post(reverse("account_login"), {"login": "sam", "password": PASSWORD, "remember": "on"})
    assert not client.session.get_expire_at_browser_close()


def test_signing_out_ends_the_session_on_the_server(cast, settings):
    client, copy = sign_in("sam", PASSWORD), Client()
    copy.cookies[settings.SESSION_COOKIE_NAME] = client.session.session_key
    assert who(copy)
    client.post(reverse("account_logout"))
    assert not who(client)
    assert not who(copy)


def test_changing_a_password_needs_the_old_one_and_signs_out_other_devices(cast):
    here, there = sign_in("sam", PASSWORD), sign_in("sam", PASSWORD)
    new = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    here.post(reverse("account_change_password"), new | {"oldpassword": "wrong"})
    assert not who(sign_in("sam", NEW_PASSWORD))
    page = here.post(reverse("account_change_password"), new | {"oldpassword": PASSWORD}, follow=True)
    assert "Your password is changed." in page.text
    assert who(here)
    assert who(sign_in("sam", NEW_PASSWORD))
    assert not who(there)


def forget(address):
    return Client().post(reverse("account_reset_password"), {"email": address}, follow=True)


def test_a_mailed_link_resets_a_password_once(cast, inbox):
    set_address(cast.student.user, "sam@example.org")
    forget("Sam@example.org")
    [message] = inbox()
    assert message.to == ["sam@example.org"]
    assert "https://marks.example.org/account/reset/" in message.body
    assert who(choose_password(link_in(message.body))) == cast.student.user
    assert not who(choose_password(link_in(message.body), "another long password"))
    assert who(sign_in("sam", NEW_PASSWORD))


def test_no_reset_goes_to_an_unverified_address_or_an_account_with_no_password(cast, inbox):
    User.objects.filter(username="cleo").update(password=make_password(None))
    set_address(cast.classmate.user, "cleo@example.org")
    for address in ["sam@example.org", "cleo@example.org", "nobody@example.org"]:
        assert "Look in your inbox" in forget(address).text
    assert inbox() == []


def test_an_inbox_cannot_be_flooded_with_resets(cast, inbox):
    assert [forget("sam@example.org").status_code for _ in range(6)] == [200] * 5 + [429]


def test_with_no_mail_the_page_says_to_ask_an_admin(db, client):
    assert "Ask an admin for a link" in client.get(reverse("account_reset_password")).text
