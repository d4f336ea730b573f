from django.urls import path

from grading.finishing.views import finishing, reasons, spot_checks

FINISH = "assignments/<int:assignment_id>/finish/"

urlpatterns = [
    path(FINISH, finishing.finish, name="finish_assignment"),
    path(FINISH + "outlook/", finishing.outlook_sentence, name="outlook"),
    path(FINISH + "target/", finishing.choose_target, name="choose_target"),
    path(FINISH + "accept/", finishing.accept, name="accept_assignment"),
    path(FINISH + "reasons/", reasons.give_reasons, name="give_reasons"),
    path(FINISH + "explain/", reasons.explain, name="explain_accepted"),
    path(FINISH + "undo/", finishing.undo, name="undo_acceptance"),
    path(FINISH + "check/", spot_checks.start, name="start_check"),
    path("questions/<int:question_id>/finish/", finishing.finish_question, name="finish_question"),
    path("checks/<int:check_id>/", spot_checks.spot_check, name="spot_check"),
    path("checks/<int:check_id>/sample/<int:place>/", spot_checks.mark_blind, name="mark_blind"),
]
