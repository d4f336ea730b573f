from django.urls import include, path
from django.views.generic import TemplateView

urlpatterns = [
    path("account/", TemplateView.as_view(template_name="base.html"), name="account"),
    path("account/", include("allauth.account.urls")),
]
