from django.urls import path
from django.views.generic import TemplateView

pending = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("courses/<int:course_id>/settings/", pending, name="course_settings"),
    path("courses/<int:course_id>/assignments/new/", pending, name="new_assignment"),
    path("assignments/<int:assignment_id>/settings/", pending, name="assignment_settings"),
    path("assignments/<int:assignment_id>/questions/", pending, name="questions"),
    path("assignments/<int:assignment_id>/submissions/", pending, name="submissions"),
    path("questions/<int:question_id>/edit/", pending, name="edit_question"),
]
