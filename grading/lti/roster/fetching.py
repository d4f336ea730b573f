"""Reading the roster from the LMS (Names and Role Provisioning Services)."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from grading.lti.calls import CallFailed, service_pages
from grading.lti.names import ROSTER_SCOPE
from grading.lti.roster.actions import apply_roster
from grading.lti.roster.members import LmsPerson
from grading.lti.syncing import SyncFailed, renew_lease
from grading.models import LmsMember, RosterSync
from grading.models.lti import LONGEST_ID

INTERVAL = timedelta(hours=6)
MOST_MEMBERS = 20_000
CONTAINER = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"


def sync_roster(sync: RosterSync) -> None:
    """Nothing changes unless every page was read."""
    lms_course = sync.lms_course
    listed = _fetch(sync)
    expected = lms_course.members.filter(listing=LmsMember.MemberStatus.LISTED).values_list(
        "subject", flat=True
    )
    if not listed.keys() >= set(expected):
        # A roster that changes between two pages can skip someone.
        listed |= _fetch(sync)
    now = timezone.now()
    with transaction.atomic():
        apply_roster(lms_course, listed)
        done = {"synced_at": now, "listed_count": len(listed), "due_at": now + INTERVAL}
        if not sync.end_lease(attempts=0, failure=[], **done):
            transaction.set_rollback(True)


def _fetch(sync: RosterSync) -> dict[str, LmsPerson]:
    lms_course, listed = sync.lms_course, {}
    if not lms_course.roster_url:
        raise SyncFailed("no_roster")
    for page in service_pages(lms_course.platform, [ROSTER_SCOPE], lms_course.roster_url, accept=CONTAINER):
        entries = page.get("members") if isinstance(page, dict) else None
        if not (isinstance(entries, list) and all(map(_has_id, entries))):
            raise CallFailed("unreadable")
        for entry in entries:
            member = LmsPerson.from_roster(entry)
            if member.role and entry.get("status") in (None, "Active"):
                listed[member.subject] = member
        if len(listed) > MOST_MEMBERS:
            raise CallFailed("too_large")
        renew_lease(sync)
    if not listed:
        raise SyncFailed("empty_roster")
    return listed


def _has_id(entry: object) -> bool:
    subject = entry.get("user_id") if isinstance(entry, dict) else None
    return (
        isinstance(subject, str | int) and 0 < len(str(subject)) <= LONGEST_ID and str(subject).isprintable()
    )
