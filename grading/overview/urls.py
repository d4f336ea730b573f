from django.urls import path

from grading.overview import views

urlpatterns = [
    path("", views.home, name="home"),
    path("courses/<int:course_id>/", views.course, name="course"),
    path("assignments/<int:assignment_id>/", views.assignment, name="assignment"),
]
