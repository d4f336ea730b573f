from django.urls import path

from grading.results.views import regrades, release

ASSIGNMENT = "assignments/<int:assignment_id>/"

urlpatterns = [
    path(ASSIGNMENT + "release/", release.release, name="release"),
    path(ASSIGNMENT + "release/read/", release.read_near_pass_mark, name="read_near_pass_mark"),
    path(ASSIGNMENT + "results/", release.results, name="results"),
    path("answers/<int:answer_id>/regrade/", regrades.ask_regrade, name="ask_regrade"),
    path(ASSIGNMENT + "regrades/", regrades.regrades, name="regrades"),
    path(ASSIGNMENT + "regrades/<int:regrade_id>/", regrades.regrade, name="regrade"),
    path(ASSIGNMENT + "regrades/<int:regrade_id>/others/", regrades.extend_regrade, name="extend_regrade"),
]
