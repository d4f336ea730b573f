from django.urls import path

from grading.finishing.views import finishing, spot_checks

ASSIGNMENT = "assignments/<int:assignment_id>/"
QUESTION = "questions/<int:question_id>/"

urlpatterns = [
    path(ASSIGNMENT + "finish/", finishing.finish, name="finish_assignment"),
    path(ASSIGNMENT + "finish/accept/", finishing.accept, name="accept_assignment"),
    path(QUESTION + "finish/", finishing.finish, name="finish_question"),
    path(QUESTION + "finish/accept/", finishing.accept, name="accept_question"),
    path(QUESTION + "finish/read/", finishing.read_all, name="read_all"),
    path("checks/<int:check_id>/", spot_checks.spot_check, name="spot_check"),
    path("checks/<int:check_id>/sample/<int:place>/", spot_checks.mark_blind, name="mark_blind"),
]
