from django.urls import path

from grading.rubrics import views

urlpatterns = [
    path("questions/<int:question_id>/rubric/", views.rubric, name="rubric"),
]
