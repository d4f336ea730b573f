from django.urls import path

from grading.second_marking import views

SECOND = "assignments/<int:assignment_id>/second-marking/"

urlpatterns = [
    path(SECOND, views.second_marking, name="second_marking"),
    path(SECOND + "next/", views.next_second_mark, name="next_second_mark"),
    path(SECOND + "take-back/<int:marker_id>/", views.take_back, name="take_back_second_marks"),
    path("answers/<int:answer_id>/second-mark/", views.second_mark, name="second_mark"),
    path("answers/<int:answer_id>/difference/", views.decide_difference, name="decide_difference"),
]
