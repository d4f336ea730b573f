"""The LMS's gradebook (Assignment and Grade Services): columns, scores and results."""

from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

from grading.lti.calls import CallFailed, call_service, service_pages
from grading.lti.names import LINE_ITEM_READ_SCOPE, LINE_ITEM_SCOPE, RESULT_SCOPE, SCORE_SCOPE
from grading.lti.syncing import SyncFailed
from grading.models import LmsActivity, LmsCourse, LmsGrade
from grading.models.lti import LONGEST_URL
from grading.results.maximum import lms_maximum_of

LINE_ITEM = "application/vnd.ims.lis.v2.lineitem+json"
LINE_ITEMS = "application/vnd.ims.lis.v2.lineitemcontainer+json"
RESULTS = "application/vnd.ims.lis.v2.resultcontainer+json"
SCORE = "application/vnd.ims.lis.v1.score+json"
NOT_FOUND = (404, 410)


class ShownGrade(NamedTuple):
    has_our_points: bool
    comment: str


def find_or_make_column(activity: LmsActivity) -> str:
    """It always looks first, so a column whose making was never confirmed is not made twice."""
    lms_course = activity.lms_course
    if found := _find_column(activity):
        return found
    # Until a launch names the activity, the teacher may have cancelled adding it.
    if not (activity.resource_link_id and lms_course.line_items_url):
        raise SyncFailed("no_column")
    if LINE_ITEM_SCOPE not in lms_course.grade_scopes:
        raise SyncFailed("no_column")
    column = {
        "label": activity.assignment.title,
        "scoreMaximum": float(lms_maximum_of(activity.assignment)),
        "resourceId": activity.key,
        "resourceLinkId": activity.resource_link_id,
        "tag": "shortmark",
    }
    types = {"accept": LINE_ITEM, "content_type": LINE_ITEM}
    url = lms_course.line_items_url
    return _address_of(
        call_service(lms_course.platform, [LINE_ITEM_SCOPE], "POST", url, body=column, **types).json()
    )


def _find_column(activity: LmsActivity) -> str:
    lms_course = activity.lms_course
    if not (lms_course.line_items_url and (scopes := _reading_scopes(lms_course))):
        return ""
    if activity.resource_link_id:
        field, value, parameter = "resourceLinkId", activity.resource_link_id, "resource_link_id"
    else:
        field, value, parameter = "resourceId", activity.key, "resource_id"
    url = _extended(lms_course.line_items_url, **{parameter: value})
    used = set(lms_course.activities.exclude(pk=activity.pk).values_list("line_item_url", flat=True))
    for page in service_pages(lms_course.platform, scopes, url, accept=LINE_ITEMS):
        for column in _objects_in(page):
            if str(column.get(field)) == value and _address_of(column) not in used:
                return _address_of(column)
    return ""


def column_is_gone(activity: LmsActivity) -> bool:
    """After a 404 for a score, which some LMSs also give for a student whom they do not know."""
    if not (scopes := _reading_scopes(activity.lms_course)):
        return False
    try:
        call_service(activity.lms_course.platform, scopes, "GET", activity.line_item_url, accept=LINE_ITEM)
    except CallFailed as failure:
        return failure.status in NOT_FOUND
    return False


def column_is_reassigned(activity: LmsActivity) -> bool:
    """The instructor may have chosen another assignment for the activity. Only its next launch says so."""
    lms_course = activity.lms_course
    unopened = lms_course.activities.filter(resource_link_id="").exclude(assignment=activity.assignment_id)
    keys, scopes = list(unopened.values_list("key", flat=True)), _reading_scopes(lms_course)
    if not (keys and scopes):
        return False
    try:
        column = call_service(
            lms_course.platform, scopes, "GET", activity.line_item_url, accept=LINE_ITEM
        ).json()
    except CallFailed as failure:
        if failure.is_temporary:
            raise
        return False
    return isinstance(column, dict) and column.get("resourceId") in keys


def post_score(activity: LmsActivity, grade: LmsGrade, timestamp: datetime) -> None:
    """With no points, this clears the grade."""
    score: dict[str, Any] = {
        "userId": grade.subject,
        "timestamp": timestamp.isoformat(timespec="milliseconds"),
        "activityProgress": "Initialized",
        "gradingProgress": "NotReady",
        # Or Canvas would count each score as an attempt, handed in now, and take its own late penalty.
        "https://canvas.instructure.com/lti/submission": {"new_submission": False},
    }
    if grade.points is not None and grade.out_of:
        score |= {"activityProgress": "Completed", "gradingProgress": "FullyGraded"}
        score |= {"scoreGiven": float(grade.points), "scoreMaximum": float(grade.out_of)}
    if grade.comment:
        score["comment"] = grade.comment
    url = _extended(activity.line_item_url, "/scores")
    call_service(activity.lms_course.platform, [SCORE_SCOPE], "POST", url, content_type=SCORE, body=score)


def lms_holds(activity: LmsActivity, grade: LmsGrade) -> bool:
    """Whether the LMS shows these very points and feedback. False if it will not say."""
    try:
        shown = _shown(activity, grade)
    except CallFailed as failure:
        if failure.is_temporary and failure.status not in (500, 501):
            raise
        return False
    return shown is not None and shown.has_our_points and shown.comment == grade.comment


def lms_shows_other_points(activity: LmsActivity, grade: LmsGrade) -> bool:
    """Moodle accepts a score, yet goes on showing one that a teacher typed. False if it will not say."""
    try:
        shown = _shown(activity, grade)
    except CallFailed:
        return False
    return shown is not None and not shown.has_our_points


def _shown(activity: LmsActivity, grade: LmsGrade) -> ShownGrade | None:
    if RESULT_SCOPE not in activity.lms_course.grade_scopes or grade.points is None or not grade.out_of:
        return None
    url = _extended(activity.line_item_url, "/results", user_id=grade.subject)
    reply = call_service(activity.lms_course.platform, [RESULT_SCOPE], "GET", url, accept=RESULTS)
    try:
        [result] = [each for each in _objects_in(reply.json()) if str(each.get("userId")) == grade.subject]
        share = Decimal(str(result["resultScore"])) / Decimal(str(result.get("resultMaximum", 1)))
        has_our_points = abs(share * grade.out_of - grade.points) < Decimal("0.005")
    except (KeyError, ValueError, ArithmeticError):
        return None
    return ShownGrade(has_our_points, result.get("comment") or "")


def _reading_scopes(lms_course: LmsCourse) -> list[str]:
    return [scope for scope in (LINE_ITEM_SCOPE, LINE_ITEM_READ_SCOPE) if scope in lms_course.grade_scopes][
        :1
    ]


def _extended(url: str, path: str = "", **parameters: str) -> str:
    """Moodle's addresses come with a query, which must stay."""
    parts = urlsplit(url)
    query = "&".join(filter(None, [parts.query, urlencode(parameters)]))
    return parts._replace(path=parts.path.rstrip("/") + path if path else parts.path, query=query).geturl()


def _objects_in(page: object) -> list[dict[str, Any]]:
    if not (isinstance(page, list) and all(isinstance(each, dict) for each in page)):
        raise CallFailed("unreadable")
    return page


def _address_of(column: object) -> str:
    url = column.get("id") if isinstance(column, dict) else None
    if not (isinstance(url, str) and 0 < len(url) <= LONGEST_URL and url.isprintable()):
        raise CallFailed("unreadable")
    return url
