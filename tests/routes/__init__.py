"""Who may use each route. The tests of access, leaks, escaping and accessibility all walk this table."""

from django.urls import get_resolver, reverse

from tests.routes import administration, answering, overview, people, results, review, transfer

ROUTES = {
    name: route
    for area in (administration, answering, overview, people, results, review, transfer)
    for name, route in area.ROUTES.items()
}


def url_of(name, cast):
    """The route's address, with `question_id` and the like taken from the cast."""
    arguments = ROUTES[name].prepare(cast) or {}
    [(_, wanted)] = get_resolver().reverse_dict[name][0]
    objects = vars(cast) | {"enrolment": cast.student}
    return reverse(name, kwargs={key: arguments.get(key) or objects[key[:-3]].pk for key in wanted})
