from tests.routes.route import ADMIN, INSTRUCTOR, Route

ROUTES = {
    "language_model": Route(INSTRUCTOR),
    "rubric_draft": Route(INSTRUCTOR),
    "admin_test_language_model": Route(ADMIN, post_only=True),
}
