from django.urls import path

from grading.evidence import views

urlpatterns = [path("assignments/<int:assignment_id>/evidence/", views.evidence, name="export_evidence")]
