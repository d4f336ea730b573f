from django.urls import path

from courses.views import answering

urlpatterns = [
    path("assignments/<int:assignment_id>/answer/", answering.answer_assignment, name="answer_assignment"),
    path("assignments/<int:assignment_id>/answer/save/", answering.save_answers, name="save_answers"),
    path("assignments/<int:assignment_id>/receipt/", answering.receipt, name="receipt"),
    path(
        "assignments/<int:assignment_id>/questions/preview/",
        answering.preview_assignment,
        name="preview_assignment",
    ),
]
