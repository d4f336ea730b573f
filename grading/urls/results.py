from django.urls import path

from grading.views.results import comparing, finishing, gradebook, regrades, release, spot_checks

COURSE = "courses/<int:course_id>/"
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
    path(COURSE + "compare/", comparing.compare, name="compare_course"),
    path(COURSE + "compare/consistency/", comparing.consistency, name="consistency_course"),
    path(ASSIGNMENT + "compare/", comparing.compare, name="compare_assignment"),
    path(ASSIGNMENT + "compare/consistency/", comparing.consistency, name="consistency_assignment"),
    path(QUESTION + "compare/", comparing.compare, name="compare_question"),
    path(QUESTION + "compare/consistency/", comparing.consistency, name="consistency_question"),
    path(QUESTION + "insights/", comparing.insights, name="insights"),
    path(COURSE + "gradebook/", gradebook.gradebook, name="gradebook"),
    path(ASSIGNMENT + "release/", release.release, name="release"),
    path(ASSIGNMENT + "results/", release.results, name="results"),
    path("answers/<int:answer_id>/regrade/", regrades.ask_regrade, name="ask_regrade"),
    path(ASSIGNMENT + "regrades/", regrades.regrades, name="regrades"),
    path(ASSIGNMENT + "regrades/<int:regrade_id>/", regrades.regrade, name="regrade"),
    path(ASSIGNMENT + "regrades/<int:regrade_id>/others/", regrades.extend_regrade, name="extend_regrade"),
]
