from django.urls import path

from grading.review.by_item import views as by_item
from grading.review.table import views as table
from grading.review.views import marking, reading

urlpatterns = [
    path("assignments/<int:assignment_id>/review/", marking.review_assignment, name="review_assignment"),
    path("questions/<int:question_id>/review/", marking.review, name="review"),
    path("questions/<int:question_id>/review/undo/", marking.undo, name="undo_mark"),
    path("questions/<int:question_id>/review/preferences/", marking.preferences, name="review_preferences"),
    path("answers/<int:answer_id>/", marking.answer, name="answer"),
    path("answers/<int:answer_id>/skip/", marking.skip, name="skip_answer"),
    path("questions/<int:question_id>/answers/", table.answers, name="answers"),
    path("items/<int:item_id>/answers/", by_item.item_answers, name="item_answers"),
    path("submissions/<int:submission_id>/", reading.submission, name="submission"),
]
