from django.urls import path
from django.views.generic import TemplateView

pending = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("admin/", pending, name="admin_courses"),
    path("admin/status/", pending, name="admin_status"),
]
