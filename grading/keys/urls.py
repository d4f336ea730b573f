from django.urls import path

from grading.keys.views import editing, spellings

urlpatterns = [
    path("assignments/<int:assignment_id>/questions/new/", editing.new_question, name="new_question"),
    path("questions/<int:question_id>/edit/", editing.edit_question, name="edit_question"),
    path("answers/<int:answer_id>/accept-spelling/", spellings.accept_spelling, name="accept_spelling"),
]
