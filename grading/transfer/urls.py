from django.urls import path
from django.views.generic import TemplateView

pending = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("courses/<int:course_id>/files/", pending, name="transfer"),
]
