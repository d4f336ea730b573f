from django.urls import path

from grading.practice import views

PRACTICE = "assignments/<int:assignment_id>/practice/"

urlpatterns = [
    path(PRACTICE, views.practise, name="practice"),
    path(PRACTICE + "preview/", views.preview_practice, name="preview_practice"),
    path(PRACTICE + "overview/", views.practice_overview, name="practice_overview"),
    path(PRACTICE + "change/", views.change_practice, name="change_practice"),
]
