from tests.routes.route import ANYONE, Route

ROUTES = {
    "lti_keys": Route(ANYONE),
}
