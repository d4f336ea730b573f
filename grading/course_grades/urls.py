from django.urls import path

from grading.course_grades import views

COURSE = "courses/<int:course_id>/"

urlpatterns = [
    path(COURSE + "gradebook/", views.gradebook, name="gradebook"),
    path(COURSE + "gradebook/categories/", views.categories, name="grade_categories"),
    path(COURSE + "grade/", views.own_grade, name="own_course_grade"),
]
