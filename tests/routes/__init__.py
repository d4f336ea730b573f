"""Who may use each route. The tests of access, leaks, escaping and accessibility all walk this table."""

from django.urls import get_resolver, reverse

from tests.routes import (
    administration,
    answering,
    copying,
    keys,
    lms_sync,
    lti,
    operations,
    opinions,
    overview,
    people,
    practice,
    release,
    results,
    review,
    rubrics,
    teams,
    transfer,
)

ROUTES = {
    name: route
    for area in (
        administration,
        answering,
        copying,
        keys,
        lms_sync,
        lti,
        operations,
        opinions,
        overview,
        people,
        practice,
        release,
        results,
        review,
        rubrics,
        teams,
        transfer,
    )
    for name, route in area.ROUTES.items()
}


def url_of(name, cast):
    """The route's address, with `question_id` and the like taken from the cast."""
    arguments = ROUTES[name].prepare(cast) or {}
    [(_, wanted)] = get_resolver().reverse_dict[name][0]
    objects = vars(cast) | {"enrolment": cast.student}
    return reverse(name, kwargs={key: arguments.get(key) or objects[key[:-3]].pk for key in wanted})


def visitor(name, cast):
    """The person who sees most of the route's page, or None where it is for strangers too."""
    allowed = ROUTES[name].allowed
    if "stranger" in allowed:
        return None
    return next(getattr(cast, who) for who in ("instructor", "student", "admin") if who in allowed)
