from django.urls import path

from grading.replay import views

urlpatterns = [
    path("assignments/<int:assignment_id>/reading-saved/", views.reading_saved, name="reading_saved"),
]
