from django.urls import path
from django.views.generic import TemplateView

pending = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("", pending, name="home"),
    path("courses/<int:course_id>/", pending, name="course"),
    path("assignments/<int:assignment_id>/", pending, name="assignment"),
]
