from django.urls import path

from grading.copying import views

urlpatterns = [path("assignments/<int:assignment_id>/shared-wording/", views.report, name="copying")]
