"""Access tokens, Names and Role Provisioning Services 2.0, and Assignment and Grade Services 2.0."""

import secrets
import time
from datetime import UTC, datetime
from urllib.parse import urlencode

import jwt

from tests.lms import keys, names
from tests.lms.records import Grade
from tests.lms.web import Reply, as_json, require

ACTIVITY_PROGRESS = ["Initialized", "Started", "InProgress", "Submitted", "Completed"]
GRADING_PROGRESS = ["FullyGraded", "Pending", "PendingManual", "Failed", "NotReady"]


def token(lms, request):
    form = request.form
    require(form.get("grant_type") == "client_credentials", "unsupported_grant_type")
    bearer = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
    require(form.get("client_assertion_type") == bearer and form.get("client_assertion"), "invalid_request")
    client_id = jwt.decode(form["client_assertion"], options={"verify_signature": False}).get("sub")
    tool = next((tool for tool in lms.tools if tool.client_id == client_id), None)
    require(tool, "invalid_client")
    audience = lms.configuration.get("authorization_server", lms.token_url)
    claims = keys.verified(form["client_assertion"], tool, audience, ["jti"])
    require(claims["jti"] not in lms.used_assertions, "The assertion was used before")
    lms.used_assertions.add(claims["jti"])
    scopes = [scope for scope in form.get("scope", "").split() if scope in tool.scopes]
    require(scopes, "invalid_scope")
    token = secrets.token_hex(16)
    lms.tokens[token] = scopes
    return as_json(
        {"access_token": token, "token_type": "Bearer", "expires_in": 3600, "scope": " ".join(scopes)}
    )


def course_for(lms, request, course_id, *scopes):
    token = request.headers.get("Authorization", "").removeprefix("Bearer ")
    require(set(scopes) & set(lms.tokens.get(token, [])), "The token is unknown or lacks the scope", 401)
    require(course_id in lms.courses, "No such course", 404)
    return lms.courses[course_id]


def line_item_for(course, item_id):
    require(item_id in course.line_items, "No such line item", 404)
    return course.line_items[item_id]


def sent(request, content_type):
    require(request.headers.get_content_type() == content_type, f"Send {content_type}")
    return request.json


def one_page(lms, request, rows, content_type, wrap=list):
    require(content_type in request.headers.get("Accept", ""), f"Accept {content_type}")
    # A capital in the address catches a client that lowers the case of the Link header.
    start = int(request.query.get("From", 0))
    end = start + min(lms.page_size or len(rows), int(request.query.get("limit", len(rows))))
    following = f"{lms.url}{request.path}?{urlencode({**request.query, 'From': end})}"
    headers = {"Link": f'<{following}>; rel="next"'} if end < len(rows) else {}
    return as_json(wrap(rows[start:end]), content_type, **headers)


def roster(lms, request, course_id):
    course = course_for(lms, request, course_id, names.ROSTER)
    members = [
        {"user_id": person.id, "status": person.status, "roles": person.roles}
        | {"lis_person_sourcedid": person.sourcedid, **person.details()}
        for person in course.people
    ]
    about = {"id": course.roster_url, "context": {"id": course.id, "title": course.title}}
    return one_page(lms, request, members, names.MEMBERS_TYPE, lambda page: {**about, "members": page})


def line_item_fields(request):
    fields = sent(request, names.LINE_ITEM_TYPE)
    require(fields.get("label") and fields.get("scoreMaximum", 0) > 0, "Send a label and a scoreMaximum")
    return {name: value for name, value in fields.items() if name != "id"}


def described(item):
    return {"id": item.url, **item.fields}


def line_items(lms, request, course_id):
    if request.method == "POST":
        course = course_for(lms, request, course_id, names.LINE_ITEM)
        item = course.add_line_item(**line_item_fields(request))
        return as_json(described(item), names.LINE_ITEM_TYPE, 201)
    course = course_for(lms, request, course_id, names.LINE_ITEM, names.READ_LINE_ITEM)
    rows = [described(item) for item in course.line_items.values()]
    filters = {"resource_link_id": "resourceLinkId", "resource_id": "resourceId", "tag": "tag"}
    for parameter, name in filters.items():
        if parameter in request.query:
            rows = [row for row in rows if row.get(name) == request.query[parameter]]
    return one_page(lms, request, rows, names.LINE_ITEMS_TYPE)


def line_item(lms, request, course_id, item_id):
    scopes = [names.LINE_ITEM, names.READ_LINE_ITEM] if request.method == "GET" else [names.LINE_ITEM]
    course = course_for(lms, request, course_id, *scopes)
    item = line_item_for(course, item_id)
    if request.method == "DELETE":
        del course.line_items[item_id]
        return Reply(status=204)
    if request.method == "PUT":
        fields = line_item_fields(request)
        for grade in item.grades.values():
            if grade.score:
                grade.score *= fields["scoreMaximum"] / item.fields["scoreMaximum"]
        item.fields |= fields
    return as_json(described(item), names.LINE_ITEM_TYPE)


def scores(lms, request, course_id, item_id):
    course = course_for(lms, request, course_id, names.SCORE)
    item, score = line_item_for(course, item_id), sent(request, names.SCORE_TYPE)
    learners = [person.id for person in course.people if "Learner" in person.roles]
    require(score.get("userId") in learners, "Incorrect score received")
    require(score.get("activityProgress") in ACTIVITY_PROGRESS, "activityProgress is not valid")
    require(score.get("gradingProgress") in GRADING_PROGRESS, "gradingProgress is not valid")
    stamp = datetime.fromisoformat(score["timestamp"])
    require(stamp.tzinfo, "The timestamp needs a time zone")
    given, maximum = score.get("scoreGiven"), item.fields["scoreMaximum"]
    require(given is None or (given >= 0 and score.get("scoreMaximum", 0) > 0), "Incorrect score received")
    with lms.lock:
        # Moodle compares whole seconds, with the time at which it last wrote the grade.
        before = item.grades.get(score["userId"], Grade(None))
        require(int(stamp.timestamp()) > before.modified, "Refusing score with an earlier timestamp", 409)
        if before.locked:
            return as_json([], status=500)
        graded = given is not None and score["gradingProgress"] == "FullyGraded"
        stored = round(min(given / score["scoreMaximum"], 1) * maximum, 5) if graded else None
        modified = int(time.time() if lms.stamps_on_arrival else stamp.timestamp())
        comment = (score.get("comment") or None) if before.override is None else before.comment
        item.grades[score["userId"]] = Grade(stored, comment, modified, before.override)
        item.scores.append(score)
    return Reply()


def results(lms, request, course_id, item_id):
    item = line_item_for(course_for(lms, request, course_id, names.RESULT), item_id)
    rows = []
    for user_id, grade in item.grades.items():
        if request.query.get("user_id", user_id) == user_id:
            row = {"id": f"{lms.url}{request.path}?user_id={user_id}", "userId": user_id}
            if grade.shown is not None:
                row |= {"resultScore": grade.shown, "resultMaximum": item.fields["scoreMaximum"]}
                row |= {
                    "scoreOf": item.url,
                    "timestamp": datetime.fromtimestamp(grade.modified, UTC).isoformat(),
                }
                row |= {"comment": grade.comment} if grade.comment else {}
            rows.append(row)
    return one_page(lms, request, rows, names.RESULTS_TYPE)
