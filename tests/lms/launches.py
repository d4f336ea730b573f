"""The OpenID Connect launch of the LTI Security Framework, and Deep Linking 2.0."""

import secrets
import time
from dataclasses import dataclass

from tests.lms import keys, names
from tests.lms.names import DEEP_LINKING, LTI
from tests.lms.records import Course, Link, Person, Tool
from tests.lms.web import Form, require


@dataclass
class Launch:
    tool: Tool
    course: Course
    person: Person
    link: Link | None  # None asks for a deep link
    changes: dict
    key: keys.Key | None
    target: str

    @property
    def target_link_uri(self):
        return (self.link.url if self.link else self.tool.deep_link_uri) or self.tool.target_link_uri


def login_form(lms, launch):
    require(launch.tool.active, "The tool is pending until an admin activates it", 403)
    hint = secrets.token_hex(8)
    lms.launches[hint] = launch
    fields = {
        "iss": lms.issuer,
        "target_link_uri": launch.target_link_uri,
        "login_hint": launch.person.id,
        "lti_message_hint": hint,
        "client_id": launch.tool.client_id,
        "lti_deployment_id": launch.tool.deployment_id,
    }
    return Form(launch.tool.login_url, fields)


def launch_form(lms, asked):
    launch = lms.launches.pop(asked.get("lti_message_hint"), None)
    require(launch, "lti_message_hint is unknown or used")
    expected = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": launch.tool.client_id,
        "login_hint": launch.person.id,
    }
    for name, value in expected.items():
        require(asked.get(name) == value, f"{name} must be {value}")
    require(asked.get("redirect_uri") in launch.tool.redirect_uris, "redirect_uri is not registered")
    require(asked.get("nonce") and asked.get("state"), "nonce and state are required")
    claims = {**claims_of(lms, launch), "nonce": asked["nonce"], **lms.claims, **launch.changes}
    claims = {name: value for name, value in claims.items() if value is not None}
    token = (launch.key or lms.keys[-1]).sign(claims)
    return Form(asked["redirect_uri"], {"id_token": token, "state": asked["state"]})


def claims_of(lms, launch):
    tool, course, person, link = launch.tool, launch.course, launch.person, launch.link
    now = int(time.time())
    grade_service = {
        "scope": [scope for scope in tool.scopes if scope != names.ROSTER],
        "lineitems": course.line_items_url,
    }
    if link and link.line_item:
        grade_service["lineitem"] = link.line_item.url
    roster_service = {"context_memberships_url": course.roster_url, "service_versions": ["1.0", "2.0"]}
    custom = tool.custom | (link.custom if link else {})
    variables = {"$Context.id.history": ",".join(course.history)}
    # Moodle names the roster only once the course has an activity of the tool.
    has_roster = names.ROSTER in tool.scopes and course.links
    return {
        "iss": lms.issuer,
        "aud": tool.client_id,
        "sub": person.id,
        "iat": now,
        "exp": now + 60,
        **person.details(),
        LTI + "version": "1.3.0",
        LTI + "deployment_id": tool.deployment_id,
        LTI + "target_link_uri": launch.target_link_uri,
        LTI + "roles": [role if ":" in role else names.MEMBERSHIP + role for role in person.roles],
        LTI + "context": {"id": course.id, "label": course.label, "title": course.title},
        LTI + "lis": {"person_sourcedid": person.sourcedid},
        LTI + "custom": {name: variables.get(value, value) for name, value in custom.items()},
        LTI + "tool_platform": {"guid": "test-lms", "name": "Test LMS", "product_family_code": "test-lms"},
        LTI + "launch_presentation": {"locale": "en", "document_target": launch.target},
        names.AGS: grade_service if grade_service["scope"] else None,
        names.NRPS: roster_service if has_roster else None,
        **(resource_link_claims(link) if link else deep_linking_claims(lms, launch)),
    }


def resource_link_claims(link):
    return {
        LTI + "message_type": "LtiResourceLinkRequest",
        LTI + "resource_link": {"id": link.id, "title": link.title},
    }


def deep_linking_claims(lms, launch):
    data = secrets.token_hex(8)
    lms.deep_link_requests[data] = launch
    settings = {
        "deep_link_return_url": f"{lms.url}/deep-link-return?request={data}&course={launch.course.id}",
        "accept_types": ["ltiResourceLink"],
        "accept_presentation_document_targets": ["frame", "iframe", "window"],
        "accept_multiple": True,
        "auto_create": False,
        "data": data,
    }
    return {LTI + "message_type": "LtiDeepLinkingRequest", DEEP_LINKING + "deep_linking_settings": settings}


def accept_deep_link(lms, data, token):
    launch = lms.deep_link_requests.pop(data, None)
    require(launch, "The deep linking request is unknown or already answered")
    claims = keys.verified(token, launch.tool, lms.issuer, ["nonce"])
    expected = {
        LTI + "message_type": "LtiDeepLinkingResponse",
        LTI + "version": "1.3.0",
        LTI + "deployment_id": launch.tool.deployment_id,
        DEEP_LINKING + "data": data,
    }
    for name, value in expected.items():
        require(claims.get(name) == value, f"{name} must be {value}")
    return [add_link(launch.course, item) for item in claims.get(DEEP_LINKING + "content_items", [])]


def add_link(course, item):
    require(item.get("type") == "ltiResourceLink", "Only an ltiResourceLink is accepted")
    custom, line_item = item.get("custom", {}), item.get("lineItem")
    require(all(isinstance(value, str) for value in custom.values()), "Custom values must be strings")
    require(line_item is None or line_item.get("scoreMaximum", 0) > 0, "scoreMaximum must be above zero")
    url = item.get("url", "")
    return course.add_link(
        item.get("title", ""), line_item=line_item, url=url, custom=custom, content_item=item
    )
