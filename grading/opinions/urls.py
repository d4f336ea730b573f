from django.urls import path

from grading.opinions import views

urlpatterns = [
    path("courses/<int:course_id>/language-model/", views.course_model, name="language_model"),
    path("assignments/<int:assignment_id>/language-model/pause/", views.pause, name="pause_language_model"),
    path("questions/<int:question_id>/rubric/draft/", views.draft, name="rubric_draft"),
    path("status/language-model/", views.test, name="admin_test_language_model"),
]
