"""What ties this site to an LMS through LTI 1.3."""

import secrets
from urllib.parse import urlsplit

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from courses.models import Assignment, Course, User

LONGEST_ID = 255  # as LTI limits its identifiers
LONGEST_URL = 2000


def origin_of(url: str) -> str:
    """The scheme, host and port, as a browser writes them. Empty if the address is not plainly one."""
    try:
        parts = urlsplit(url)
        host, port = parts.hostname or "", parts.port
    except ValueError:
        return ""
    usual_port = {"http": 80, "https": 443}.get(parts.scheme)
    is_plain = all(letter.isascii() and (letter.isalnum() or letter in ".-_:[]") for letter in parts.netloc)
    if not (usual_port and host and is_plain):
        return ""
    host = f"[{host}]" if ":" in host else host
    return f"{parts.scheme}://{host}" + ("" if port in (None, usual_port) else f":{port}")


def new_token() -> str:
    return secrets.token_urlsafe(24)


class Platform(models.Model):
    """An LMS that an admin has registered."""

    name = models.CharField(_("name"), max_length=200)
    # Hosted Canvas has one issuer for every school, and serves each school at an address of its own.
    site_url = models.URLField(_("address of the LMS"), max_length=LONGEST_URL)
    issuer = models.CharField(_("issuer"), max_length=LONGEST_ID)
    client_id = models.CharField(_("client ID"), max_length=LONGEST_ID)
    authorization_url = models.URLField(_("authentication request URL"), max_length=LONGEST_URL)
    token_url = models.URLField(_("access token URL"), max_length=LONGEST_URL)
    keys_url = models.URLField(_("public keyset URL"), max_length=LONGEST_URL)
    token_audience = models.CharField(_("audience of token requests"), max_length=LONGEST_ID, blank=True)
    is_active = models.BooleanField(_("Switched on"), default=True)
    public_keys = models.JSONField(default=dict, editable=False)  # by key id, as last fetched
    keys_fetched_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["name", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["issuer", "client_id"], name="one_platform_each_client")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def origins(self) -> set[str]:
        """The only places that are called for it, and that may frame its pages."""
        urls = (self.site_url, self.authorization_url, self.token_url, self.keys_url)
        return {origin_of(url) for url in urls} - {""}


class Deployment(models.Model):
    """One installation of the tool in a platform. One that only a launch has named waits for an admin."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="deployments", db_index=False)
    lms_id = models.CharField(max_length=LONGEST_ID)
    is_accepted = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["platform", "lms_id"], name="one_deployment_each_id")]


class ToolKey(models.Model):
    """The newest signs. The others stay published for a while, for what they signed."""

    key_id = models.CharField(max_length=64, unique=True, default=new_token)
    private_pem = models.BinaryField()
    public_jwk = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)
    retired_at = models.DateTimeField(null=True)


class LmsCourse(models.Model):
    """The link from a course in the LMS to one here. Each launch brings its addresses up to date."""

    COURSE_PATH = "course"

    course = models.OneToOneField(Course, models.CASCADE, related_name="lms_course")
    platform = models.ForeignKey(Platform, models.CASCADE, related_name="courses", db_index=False)
    deployment_id = models.CharField(max_length=LONGEST_ID)
    context_id = models.CharField(max_length=LONGEST_ID)
    title = models.CharField(max_length=200, blank=True)
    # Each of these is empty if the LMS does not offer it.
    roster_url = models.CharField(max_length=LONGEST_URL, blank=True)
    line_items_url = models.CharField(max_length=LONGEST_URL, blank=True)
    grade_scopes = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["platform", "deployment_id", "context_id"], name="one_link_each_lms_course"
            )
        ]


class LmsActivity(models.Model):
    """The link from an activity in the LMS to an assignment.

    Deep linking makes it, and gives its key to the activity and, as `resourceId`, to the line item.
    The LMS tells its own id and the line item's address at the first launch. A duplicate has the same key.
    """

    COURSE_PATH = "assignment__course"

    lms_course = models.ForeignKey(LmsCourse, models.CASCADE, related_name="activities")
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="lms_activities")
    key = models.CharField(max_length=64, default=new_token, db_index=True)
    resource_link_id = models.CharField(max_length=LONGEST_ID, blank=True)
    line_item_url = models.CharField(max_length=LONGEST_URL, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["lms_course", "resource_link_id"],
                condition=~Q(resource_link_id=""),
                name="one_link_each_activity",
            )
        ]


class LmsIdentity(models.Model):
    """An account that a person's launches may sign in to: one made for them, or one that they proved."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="identities", db_index=False)
    subject = models.CharField(max_length=LONGEST_ID)
    user = models.ForeignKey(User, models.CASCADE, related_name="lms_identities")

    class Meta:
        indexes = [models.Index(fields=["platform", "subject"], name="accounts_of_subject")]
        constraints = [models.UniqueConstraint(fields=["platform", "user"], name="one_subject_each_account")]
