from tests.routes.route import ANYONE, Route

ROUTES = {"health": Route(ANYONE)}
