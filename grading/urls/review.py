from django.urls import path

from grading.views.review import comments, corrections, markers, marking, reading, trials

urlpatterns = [
    path("questions/<int:question_id>/review/", marking.review, name="review"),
    path("questions/<int:question_id>/review/undo/", marking.undo, name="undo_mark"),
    path("questions/<int:question_id>/review/preferences/", marking.preferences, name="review_preferences"),
    path("answers/<int:answer_id>/", marking.answer, name="answer"),
    path("answers/<int:answer_id>/skip/", marking.skip, name="skip_answer"),
    path("questions/<int:question_id>/answers/", reading.answers, name="answers"),
    path("submissions/<int:submission_id>/", reading.submission, name="submission"),
    path("questions/<int:question_id>/review/comments/", comments.saved_comments, name="saved_comments"),
    path("comments/<int:comment_id>/", comments.edit_comment, name="edit_comment"),
    path("comments/<int:comment_id>/retire/", comments.retire_comment, name="retire_comment"),
    path("questions/<int:question_id>/marking/", corrections.marking_settings, name="marking_settings"),
    path("questions/<int:question_id>/marking/changed/", corrections.accept_again, name="accept_again"),
    path("answers/<int:answer_id>/mute/", corrections.mute_flag, name="mute_flag"),
    path("answers/<int:answer_id>/reference/", corrections.make_reference, name="make_reference"),
    path("assignments/<int:assignment_id>/markers/", markers.markers, name="markers"),
    path(
        "allocations/<int:allocation_id>/withdraw/", markers.withdraw_allocation, name="withdraw_allocation"
    ),
    path("questions/<int:question_id>/try/", trials.try_question, name="try_question"),
]
