from datetime import timedelta

import jwt
import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from courses.models import Course
from grading.lti import tool_keys
from grading.lti.platforms.registration import REGISTRATIONS
from grading.models import LmsCourse, Platform, ToolKey
from tests.grading.lti.launching import Tab, add_activity, register


@pytest.fixture
def admin(lms, cast, client_of):
    tab = Tab(lms, client_of(cast.admin))
    tab.page = tab.client.get(reverse("admin_platforms"))
    return tab


def registration_address(admin, lms):
    return admin.press("Make a registration address", name="Ours", site_url=lms.url).page.context["link"]


def test_a_registration_address_works_once_and_only_for_the_named_lms(admin, lms, new_lms, client):
    address, other = registration_address(admin, lms), new_lms()
    assert "Paste it in your LMS" in client.get(address).text
    assert "does not belong" in client.get(other.registration_url(address)).text
    for wrong, cause in [
        ({"issuer": other.url}, "which is not its address"),
        ({"issuer": lms.url + "/tenant"}, "which is not its address"),
        ({"registration_endpoint": other.url + "/register"}, "does not belong"),
        ({"jwks_uri": "file:///keys"}, "valid URL"),
    ]:
        lms.configuration = wrong
        assert cause in client.get(lms.registration_url(address)).text
    assert not other.received("configuration") and not other.received("register")
    assert not Platform.objects.exists()

    lms.configuration = {}
    page = client.get(lms.registration_url(address))
    assert f"frame-ancestors {lms.url}" in page["Content-Security-Policy"]
    platform = Platform.objects.get()
    assert (platform.client_id, platform.keys_url) == (lms.tool.client_id, lms.jwks_url)
    assert platform.deployments.get().lms_id == lms.tool.deployment_id
    assert client.get(lms.registration_url(address)).status_code == 410


def test_a_registration_address_expires(admin, lms, client, monkeypatch):
    monkeypatch.setattr(REGISTRATIONS, "lifetime", timedelta(0))
    assert "too old" in client.get(lms.registration_url(registration_address(admin, lms))).text
    assert not lms.received("configuration")


def test_an_admin_registers_by_hand_accepts_a_deployment_switches_off_and_removes(admin, lms, cast, settings):
    register(lms).delete()
    typed = {
        "name": "Ours",
        "site_url": lms.url,
        "issuer": lms.issuer,
        "client_id": lms.tool.client_id,
        "keys_url": lms.jwks_url,
        "token_url": lms.token_url,
        "authorization_url": lms.authorise_url,
    }
    admin.page = admin.client.get(reverse("admin_new_platform"))
    settings.SESSION_COOKIE_SECURE = True
    assert "must start with https://" in admin.press("Save", **typed).text
    settings.SESSION_COOKIE_SECURE = False
    assert admin.press("Save", **typed).route == "admin_platform"
    assert "registered already" in admin.send(reverse("admin_new_platform"), typed).text

    platform, ada = Platform.objects.get(), lms.course.enrol("Ada One")
    activity = add_activity(lms, platform, cast.assignment)
    assert "accept the deployment" in Tab(lms).launch(ada, activity).text
    admin.page = admin.client.get(reverse("admin_platform", args=[platform.pk]))
    admin.press("Accept the deployment").press("Save", name="Renamed")
    student = Tab(lms).launch(ada, activity)
    assert student.route == "answer_assignment"

    admin.press("Save", is_active=[])
    assert not Platform.objects.get().is_active
    assert not student.user.is_authenticated
    admin.send(reverse("admin_remove_platform", args=[platform.pk]), {})
    assert not LmsCourse.objects.exists()
    assert Course.objects.get(pk=cast.course.pk).enrolments.filter(name="Ada One").exists()


def published():
    return jwt.PyJWKSet.from_dict(Client().get(reverse("lti_keys")).json())


def test_a_replaced_key_stays_published_for_a_week_and_no_page_has_a_private_one(admin):
    tokens = [tool_keys.sign({})]
    admin.press("Replace the key")
    tokens.append(tool_keys.sign({}))
    old, new = (jwt.get_unverified_header(token)["kid"] for token in tokens)
    assert old != new
    for token, key_id in zip(tokens, (old, new), strict=True):
        assert jwt.decode(token, published()[key_id], ["RS256"])
    assert set(Client().get(reverse("lti_keys")).json()["keys"][0]) == {"kty", "use", "alg", "kid", "n", "e"}
    assert "PRIVATE" not in admin.page.text
    ToolKey.objects.filter(key_id=old).update(retired_at=timezone.now() - timedelta(days=8))
    assert [key.key_id for key in published().keys] == [new]


def test_canvas_is_told_the_sites_own_addresses(db, client, settings):
    settings.SITE_URL = "https://marks.example.edu"
    told = client.get(reverse("lti_canvas")).json()
    assert told["oidc_initiation_url"] == "https://marks.example.edu/lti/login/"
    assert told["public_jwk_url"] == "https://marks.example.edu/lti/keys/"
    [extension] = told["extensions"]
    assert extension["domain"] == "marks.example.edu"
    assert (
        extension["settings"]["placements"][0]["target_link_uri"] == "https://marks.example.edu/lti/choose/"
    )
