from django.urls import path
from django.views.generic import TemplateView

pending = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("assignments/<int:assignment_id>/answer/", pending, name="answer_assignment"),
]
