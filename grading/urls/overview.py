from django.urls import path

from grading.views import overview

urlpatterns = [
    path("", overview.home, name="home"),
    path("courses/<int:course_id>/", overview.course, name="course"),
    path("assignments/<int:assignment_id>/", overview.assignment, name="assignment"),
]
