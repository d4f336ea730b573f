from django.urls import path

from grading.lti.grades import views

urlpatterns = [
    path("assignments/<int:assignment_id>/lms-grades/", views.grades, name="lms_grades"),
    path("assignments/<int:assignment_id>/lms-grades/progress/", views.progress, name="lms_grades_progress"),
]
