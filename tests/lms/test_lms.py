"""Other tests trust the platform to refuse what a real one refuses."""

import secrets
import time
from datetime import UTC, datetime, timedelta
from urllib.parse import urlencode

import jwt
import pytest
import requests

from tests.lms import names
from tests.lms.keys import Key
from tests.lms.web import Refusal

KEY = Key("tool")
URL = "http://localhost/launch"


@pytest.fixture
def tool(lms):
    return lms.add_tool(
        login_url=URL, redirect_uris=[URL], target_link_uri=URL, jwks={"keys": [KEY.public()]}
    )


def signed(tool, key=KEY, **claims):
    now = int(time.time())
    return key.sign({"iss": tool.client_id, "iat": now, "exp": now + 60, **claims})


def ask_for_token(lms, key=KEY):
    client_id = lms.tool.client_id
    form = {
        "grant_type": "client_credentials",
        "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        "client_assertion": signed(lms.tool, key, sub=client_id, aud=lms.token_url, jti=secrets.token_hex()),
        "scope": " ".join(names.SCOPES),
    }
    return requests.post(lms.token_url, form)


def headers(lms, media_type):
    token = ask_for_token(lms).json()["access_token"]
    return {"Authorization": f"Bearer {token}", "Accept": media_type, "Content-Type": media_type}


def test_a_token_needs_the_tools_own_key(lms, tool):
    other = Key(0)
    other.id = KEY.id
    assert [ask_for_token(lms, key).status_code for key in [KEY, other]] == [200, 400]


def test_a_deep_link_is_signed_both_ways_and_answered_once(lms, tool):
    lms.rotate_keys()
    login = lms.login_form(lms.course.enrol("Test Teacher", "Instructor"), claims={"email": None})
    asked = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none"}
    asked |= {"redirect_uri": URL, "nonce": "n", "state": "s", **login.fields}
    token = lms.launch_form(f"{lms.authorise_url}?{urlencode(asked)}").fields["id_token"]
    key = jwt.PyJWK(*requests.get(lms.jwks_url).json()["keys"])
    claims = jwt.decode(token, key, audience=tool.client_id)
    assert "email" not in claims

    settings = claims[names.DEEP_LINKING + "deep_linking_settings"]
    item = {"type": "ltiResourceLink", "title": "Quiz", "lineItem": {"scoreMaximum": 6}}
    answer = {
        names.LTI + "message_type": "LtiDeepLinkingResponse",
        names.LTI + "version": "1.3.0",
        names.LTI + "deployment_id": tool.deployment_id,
        names.DEEP_LINKING + "data": settings["data"],
        names.DEEP_LINKING + "content_items": [item],
    }
    token = signed(tool, aud=lms.issuer, nonce="m", **answer)
    assert "Added Quiz" in requests.post(settings["deep_link_return_url"], {"JWT": token}).text
    assert lms.course.links[0].line_item.fields["scoreMaximum"] == 6
    with pytest.raises(Refusal):
        lms.accept_deep_link(settings["deep_link_return_url"], token)


def test_the_roster_pages_refuses_and_hangs(lms, tool):
    people = [lms.course.enrol(f"Student {number}") for number in range(3)]
    lms.page_size = 2
    lms.refuse("roster", 429, times=1, after=1, retry_after=7)
    allowed = headers(lms, names.MEMBERS_TYPE)
    following = requests.get(lms.course.roster_url, headers=allowed).links["next"]["url"]
    assert requests.get(following, headers=allowed).headers["Retry-After"] == "7"
    assert [row["user_id"] for row in requests.get(following, headers=allowed).json()["members"]] == [
        people[2].id
    ]
    assert requests.get(following).status_code == 401
    lms.hang("roster")
    with pytest.raises(requests.Timeout):
        requests.get(following, timeout=0.05)


def test_scores_are_stored_as_moodle_stores_them(lms, tool):
    student, item = lms.course.enrol("Test Student"), lms.course.add_link("Quiz", maximum=10).line_item
    allowed = headers(lms, names.SCORE_TYPE)

    def send(seconds, **changes):
        score = {"userId": student.id, "activityProgress": "Completed", "gradingProgress": "FullyGraded"}
        score |= {"timestamp": (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()}
        score |= {"scoreGiven": 3, "scoreMaximum": 6, **changes}
        response = requests.post(item.url.replace("?", "/scores?"), json=score, headers=allowed)
        return response.status_code, item.score_of(student), item.comment_of(student)

    assert send(0, comment="Good") == (200, 5, "Good")
    assert send(-60, scoreGiven=1) == (409, 5, "Good")
    assert send(60, scoreGiven=7) == (200, 10, None)
    assert send(60, gradingProgress="PendingManual") == (200, None, None)
    item.grades[student.id].override = 8
    assert send(60, comment="Unseen") == (200, 8, None)
    item.grades[student.id].locked = True
    assert send(60) == (500, 8, None)
