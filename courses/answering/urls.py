from django.urls import path

from courses.answering import figures, readings, views
from courses.figures.views import add_figure

urlpatterns = [
    path("assignments/<int:assignment_id>/answer/", views.answer_assignment, name="answer_assignment"),
    path("assignments/<int:assignment_id>/answer/save/", views.save_answers, name="save_answers"),
    path("assignments/<int:assignment_id>/answer/pad/", views.earlier_pad, name="earlier_pad"),
    path("assignments/<int:assignment_id>/receipt/", views.receipt, name="receipt"),
    path(
        "assignments/<int:assignment_id>/questions/preview/",
        views.preview_assignment,
        name="preview_assignment",
    ),
    path("courses/<int:course_id>/read-number/", readings.read_number, name="read_number"),
    path("courses/<int:course_id>/figures/", add_figure, name="add_figure"),
    path("figures/<slug:name>/", figures.figure, name="figure"),
]
