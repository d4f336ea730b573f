from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.generic import RedirectView
from django.views.i18n import set_language

from shortmark.health import health

urlpatterns = [
    path("health/", health, name="health"),
    path("admin/", RedirectView.as_view(pattern_name="admin_courses"), name="admin"),
    path("language/", login_not_required(set_language), name="set_language"),
    path("", include("courses.urls.accounts")),
    path("", include("courses.urls.people")),
    path("", include("courses.urls.authoring")),
    path("", include("courses.urls.answering")),
    path("", include("grading.urls.overview")),
    path("", include("grading.urls.review")),
    path("", include("grading.urls.results")),
    path("", include("grading.urls.administration")),
    path("", include("grading.transfer.urls")),
]
