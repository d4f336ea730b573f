from django.urls import include, path

from grading.lti.platforms import views as platforms

urlpatterns = [
    path("", include("grading.lti.grades.urls")),
    path("", include("grading.lti.roster.urls")),
    path("lti/keys/", platforms.public_keys, name="lti_keys"),
]
