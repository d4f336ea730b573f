from django.urls import path

from grading.reports import views

COURSE = "courses/<int:course_id>/"
ASSIGNMENT = "assignments/<int:assignment_id>/"
QUESTION = "questions/<int:question_id>/"

urlpatterns = [
    path(COURSE + "compare/", views.compare, name="compare_course"),
    path(COURSE + "compare/consistency/", views.consistency, name="consistency_course"),
    path(ASSIGNMENT + "compare/", views.compare, name="compare_assignment"),
    path(ASSIGNMENT + "compare/consistency/", views.consistency, name="consistency_assignment"),
    path(QUESTION + "compare/", views.compare, name="compare_question"),
    path(QUESTION + "compare/consistency/", views.consistency, name="consistency_question"),
    path(QUESTION + "insights/", views.insights, name="insights"),
]
