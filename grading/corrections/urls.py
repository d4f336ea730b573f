from django.urls import path

from grading.corrections.views import questions, trials

urlpatterns = [
    path("questions/<int:question_id>/marking/", questions.marking_settings, name="marking_settings"),
    path("questions/<int:question_id>/marking/changed/", questions.accept_again, name="accept_again"),
    path("answers/<int:answer_id>/mute/", questions.mute_flag, name="mute_flag"),
    path("answers/<int:answer_id>/reference/", questions.make_reference, name="make_reference"),
    path("questions/<int:question_id>/try/", trials.try_question, name="try_question"),
]
