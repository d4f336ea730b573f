"""A checked launch, kept until the browser that began it has finished with it.

That browser holds a secret, whose digest is the launch's nonce. So no other can go on with it.
"""

import hashlib
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from grading.lti.launches.refusals import LaunchRefused
from grading.lti.names import (
    ACTIVITY_PARAMETER,
    CLAIM,
    DEEP_LINKING_CLAIM,
    DEEP_LINKING_MESSAGE,
    GRADES_CLAIM,
    ROSTER_CLAIM,
)
from grading.lti.roster.members import LmsPerson
from grading.lti.tickets import Tickets
from grading.models import LmsCourse, Platform
from grading.models.lti import LONGEST_ID, LONGEST_URL

LAUNCHES = Tickets("launch", timedelta(minutes=30))


def nonce_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def active_platform(pk: int) -> Platform:
    platform = Platform.objects.filter(pk=pk).first()
    if not platform:
        raise LaunchRefused(None, _("This LMS is not registered in Shortmark. Tell your admin."))
    if not platform.is_active:
        raise LaunchRefused(platform, _("An admin has switched this LMS off."))
    return platform


@dataclass
class Launch:
    platform: Platform
    claims: dict[str, Any]
    proved_user_id: int | None = None  # an account to which this person has signed in during the launch

    @classmethod
    def held_by(cls, secret: str) -> "Launch":
        stored = LAUNCHES.read(nonce_of(secret))
        if not stored:
            raise LaunchRefused(
                None,
                _("This launch is over, or another browser began it. Open the activity again."),
            )
        return cls(active_platform(stored["platform"]), stored["claims"], stored["proved_user_id"])

    def keep(self) -> None:
        self.finish()
        value = {"platform": self.platform.pk, "claims": self.claims, "proved_user_id": self.proved_user_id}
        LAUNCHES.store(self.nonce, value)

    def finish(self) -> None:
        LAUNCHES.take(self.nonce)

    def refusal(self, message: str) -> LaunchRefused:
        return LaunchRefused(self.platform, message)

    def claim(self, *path: str) -> Any:
        found: Any = self.claims
        for name in path:
            found = found.get(name) if isinstance(found, dict) else None
        return found

    def text(self, *path: str, longest: int = LONGEST_ID) -> str:
        """Empty unless the claim is a text or a number that can be stored whole."""
        found = self.claim(*path)
        text = str(found) if isinstance(found, str | int) else ""
        return text if len(text) <= longest and "\0" not in text else ""

    @property
    def nonce(self) -> str:
        return self.text("nonce")

    @property
    def subject(self) -> str:
        return self.text("sub")

    @cached_property
    def member(self) -> LmsPerson:
        return LmsPerson.from_claims(self.claims)

    @property
    def is_deep_linking(self) -> bool:
        return self.text(CLAIM + "message_type") == DEEP_LINKING_MESSAGE

    @property
    def return_url(self) -> str:
        return self.text(DEEP_LINKING_CLAIM + "deep_linking_settings", "deep_link_return_url", longest=8000)

    @property
    def deployment_id(self) -> str:
        return self.text(CLAIM + "deployment_id")

    @property
    def context_id(self) -> str:
        return self.text(CLAIM + "context", "id")

    @property
    def course_title(self) -> str:
        return self.text(CLAIM + "context", "title", longest=LONGEST_URL)[:200]

    @property
    def resource_link_id(self) -> str:
        return self.text(CLAIM + "resource_link", "id")

    @property
    def activity_key(self) -> str:
        return self.text(CLAIM + "custom", ACTIVITY_PARAMETER, longest=64)

    @property
    def line_item_url(self) -> str:
        return self.text(GRADES_CLAIM, "lineitem", longest=LONGEST_URL)

    @property
    def course_details(self) -> dict[str, Any]:
        """The fields of `LmsCourse` that this launch tells. A deep linking request may leave some out."""
        scopes = self.claim(GRADES_CLAIM, "scope")
        details = {
            "title": self.course_title,
            "roster_url": self.text(ROSTER_CLAIM, "context_memberships_url", longest=LONGEST_URL),
            "line_items_url": self.text(GRADES_CLAIM, "lineitems", longest=LONGEST_URL),
            "grade_scopes": scopes if isinstance(scopes, list) else [],
        }
        return {name: value for name, value in details.items() if value}

    @property
    def lms_courses(self) -> QuerySet[LmsCourse]:
        """The one link of the course that it comes from, or none."""
        return self.platform.courses.filter(deployment_id=self.deployment_id, context_id=self.context_id)
