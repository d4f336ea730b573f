from tests.routes.route import ADMIN, INSTRUCTOR, Route

ROUTES = {
    "language_model": Route(INSTRUCTOR),
    "pause_language_model": Route(INSTRUCTOR, post_only=True),
    "rubric_draft": Route(INSTRUCTOR),
    "admin_test_language_model": Route(ADMIN, post_only=True),
}
