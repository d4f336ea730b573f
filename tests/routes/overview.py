from tests.routes.route import ANYONE, MEMBERS, SIGNED_IN, STAFF, Route

ROUTES = {
    "set_language": Route(ANYONE, post_only=True),
    "admin": Route(SIGNED_IN),  # only leads to a page that checks
    "home": Route(SIGNED_IN),
    "course": Route(MEMBERS),
    "assignment": Route(STAFF),
}
