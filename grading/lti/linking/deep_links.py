"""The reply that tells the LMS to make an activity for an assignment."""

from typing import Any

from courses.models import Assignment
from grading.lti.launches.launch import Launch
from grading.lti.names import ACTIVITY_PARAMETER, CLAIM, DEEP_LINKING_CLAIM, VERSION
from grading.lti.tool_keys import sign
from grading.models import LmsCourse
from grading.models.lti import new_token
from grading.results.maximum import lms_maximum_of

WITHOUT_QUESTIONS = 100  # the maximum in the LMS, which scales each grade to it


def deep_link_reply(launch: Launch, link: LmsCourse, assignment: Assignment, launch_url: str) -> str:
    activity = link.activities.create(assignment=assignment)
    maximum = lms_maximum_of(assignment) or WITHOUT_QUESTIONS
    item = {
        "type": "ltiResourceLink",
        "title": assignment.title,
        "url": launch_url,
        "custom": {ACTIVITY_PARAMETER: activity.key},
        "window": {"targetName": "_blank"},  # where the session's cookie is not a third party's
        "lineItem": {
            "label": assignment.title,
            "scoreMaximum": float(maximum),
            "resourceId": activity.key,
            "tag": "shortmark",
        },
    }
    claims: dict[str, Any] = {
        "iss": launch.platform.client_id,
        "aud": launch.platform.issuer,
        "nonce": new_token(),
        CLAIM + "deployment_id": launch.deployment_id,
        CLAIM + "message_type": "LtiDeepLinkingResponse",
        CLAIM + "version": VERSION,
        DEEP_LINKING_CLAIM + "content_items": [item],
    }
    if (data := launch.claim(DEEP_LINKING_CLAIM + "deep_linking_settings", "data")) is not None:
        claims[DEEP_LINKING_CLAIM + "data"] = data
    return sign(claims)
