import time
from datetime import timedelta
from functools import partial

import jwt
import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from courses.models import User
from grading.lti.launches import checks
from grading.models import LmsActivity, Platform
from tests.grading.lti.launching import Tab, register
from tests.lms.keys import Key
from tests.lms.names import DEEP_LINKING, LTI
from tests.races import together


@pytest.fixture
def ada(lms):
    return lms.course.enrol("Ada One")


def assert_refused(response, cause):
    assert response.status_code == 400
    assert cause in response.text
    assert not response.cookies
    assert not User.objects.filter(name="Ada One").exists()


def test_each_wrong_claim_is_refused_with_its_cause(lms, activity, ada):
    now, client_id = int(time.time()), lms.tool.client_id
    for claims, cause in [
        ({"iss": "https://other.example"}, "another issuer"),
        ({"iss": None}, "did not send “iss”"),
        ({"aud": "other"}, "another tool"),
        ({"aud": [client_id, "other"]}, "another tool"),
        ({"azp": "other"}, "another tool"),
        ({"nonce": "other"}, "nonce"),
        ({"exp": now - 120}, "too old"),
        ({"exp": None}, "did not send “exp”"),
        ({"iat": now - 3600}, "too old"),
        ({"iat": now + 3600}, "clock"),
        ({"iat": "soon"}, "could not be read"),
        ({"sub": None}, "who you are"),
        ({"sub": "x" * 256}, "who you are"),
        ({LTI + "deployment_id": "other"}, "accept the deployment “other”"),
        ({LTI + "deployment_id": None}, "did not send “deployment_id”"),
        ({LTI + "version": "1.1"}, "LTI 1.3"),
        ({LTI + "message_type": "LtiSubmissionReviewRequest"}, "only activities"),
        ({LTI + "context": "text"}, "inside a course"),
        ({LTI + "resource_link": None}, "did not send “resource_link”"),
        ({LTI + "roles": []}, "Your role"),
        (
            {LTI + "roles": ["http://purl.imsglobal.org/vocab/lis/v2/system/person#Administrator"]},
            "Your role",
        ),
    ]:
        assert_refused(Tab(lms).launch(ada, activity, claims=claims).page, cause)
    claims = {"aud": [client_id, "other"], "azp": client_id}
    assert Tab(lms).launch(ada, activity, claims=claims).route == "answer_assignment"


def test_only_the_platforms_own_signature_counts(lms, activity, ada, client):
    other = Key(9)
    assert_refused(Tab(lms).launch(ada, activity, key=other).page, "does not publish")
    other.id = lms.keys[-1].id
    assert_refused(Tab(lms).launch(ada, activity, key=other).page, "signature")
    signed = Tab(lms).begin(ada, activity)
    claims = jwt.decode(signed.fields["id_token"], options={"verify_signature": False})
    for token, cause in [
        (jwt.encode(claims, None, "none", {"kid": other.id}), "signature"),
        (jwt.encode(claims, lms.keys[-1].public()["n"], "HS256", {"kid": other.id}), "signature"),
        ("", "could not be read"),
    ]:
        assert_refused(client.post(signed.url, signed.fields | {"id_token": token}), cause)


def test_a_launch_works_once(lms, activity, ada, client):
    tab = Tab(lms)
    signed = tab.begin(ada, activity)
    assert client.post(signed.url, signed.fields).status_code == 200
    assert_refused(client.post(signed.url, signed.fields), "used already")
    assert tab.resume().route == "answer_assignment"
    assert "used already" in client.post(signed.url, signed.fields).text
    tab.client = Client()
    assert "launch is over" in tab.resume().text


def test_a_launch_goes_on_only_in_the_browser_that_began_it(lms, activity, ada, client):
    tab = Tab(lms)
    signed = tab.begin(ada, activity)
    page = client.post(signed.url, signed.fields)
    assert tab.secret not in page.text + str(signed.fields)
    for known in ("", page.context["nonce"]):
        assert_refused(Tab(lms).send(reverse("lti_enter"), {"launch": known}).page, "another browser")
    for headers in ({"Origin": lms.url}, {"Origin": "null"}, {}):
        sent = client.post(reverse("lti_enter"), {"launch": tab.secret}, headers=headers)
        assert_refused(sent, "did not begin here")


def test_the_state_must_be_ours_and_recent(lms, activity, ada, client, monkeypatch):
    signed = Tab(lms).begin(ada, activity)
    assert_refused(client.post(signed.url, signed.fields | {"state": "x"}), "did not begin here")
    assert_refused(client.post(signed.url, signed.fields | {"error": "login_required"}), "login_required")
    monkeypatch.setattr(checks, "OLDEST", -1)
    assert_refused(client.post(signed.url, signed.fields), "too old")


def test_an_unknown_or_switched_off_platform_is_refused_at_every_step(lms, activity, ada, client):
    login, tab = lms.login_form(ada, activity), Tab(lms)
    assert_refused(client.get(login.url, login.fields | {"client_id": "other"}), "not registered")
    signed = tab.begin(ada, activity)
    client.post(signed.url, signed.fields)
    Platform.objects.update(is_active=False)
    assert_refused(client.post(login.url, login.fields), "switched this LMS off")
    assert_refused(client.post(signed.url, signed.fields), "switched this LMS off")
    assert_refused(tab.resume().page, "switched this LMS off")


def test_a_deep_link_returns_only_to_the_platform(lms, platform, new_lms):
    teacher = lms.course.enrol("Ada One", "Instructor")
    for url in (new_lms().url, "javascript:alert(1)"):
        claims = {DEEP_LINKING + "deep_linking_settings": {"deep_link_return_url": url}}
        assert_refused(Tab(lms).launch(teacher, claims=claims).page, "does not belong")


def keys_were_fetched(**ago):
    Platform.objects.update(keys_fetched_at=timezone.now() - timedelta(**ago))


def test_keys_are_fetched_again_when_unknown_or_old_but_not_for_each_launch(lms, activity, ada):
    for _launch in range(2):
        assert Tab(lms).launch(ada, activity).route == "answer_assignment"
        assert "does not publish" in Tab(lms).launch(ada, activity, key=Key(9)).text
    assert len(lms.received("jwks")) == 1

    lms.rotate_keys()
    keys_were_fetched(seconds=11)
    assert Tab(lms).launch(ada, activity).route == "answer_assignment"

    withdrawn = lms.keys[-1]
    lms.rotate_keys()
    keys_were_fetched(minutes=61)
    assert "does not publish" in Tab(lms).launch(ada, activity, key=withdrawn).text

    lms.refuse("jwks", 503, times=2)
    keys_were_fetched(minutes=61)
    assert Tab(lms).launch(ada, activity).route == "answer_assignment"
    keys_were_fetched(seconds=11)
    assert "status 503" in Tab(lms).launch(ada, activity, key=Key(9)).text


def test_only_the_pages_of_a_launch_may_be_framed_and_only_by_their_platform(lms, new_lms, activity, ada):
    register(new_lms())
    tab, login = Tab(lms), lms.login_form(ada, activity)
    signed = tab.begin(ada, activity)
    teacher = lms.course.enrol("Tess Two", "Instructor")
    for page in (
        tab.client.post(login.url, login.fields),
        tab.client.post(signed.url, signed.fields),
        tab.client.post(signed.url, signed.fields),
        Tab(lms).launch(teacher).page,
    ):
        assert f"frame-ancestors {lms.url};" in page["Content-Security-Policy"] + ";"
        assert "X-Frame-Options" not in page
    assert "frame-ancestors 'none'" in tab.resume().page["Content-Security-Policy"]


@pytest.mark.django_db(transaction=True)
def test_clicks_at_the_same_moment_make_one_fetch_one_account_and_one_use(lms, activity, ada):
    tabs = [Tab(lms), Tab(lms)]
    signed = [tab.begin(ada, activity) for tab in tabs]
    replies = together(*(partial(Client().post, each.url, each.fields) for each in signed * 2))
    assert sorted(reply.status_code for reply in replies) == [200, 200, 400, 400]
    assert len(lms.received("jwks")) == 1
    assert [tab.route for tab in together(*(tab.resume for tab in tabs))] == ["answer_assignment"] * 2
    assert User.objects.filter(name="Ada One").count() == LmsActivity.objects.count() == 1
