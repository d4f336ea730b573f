from django.urls import path

from grading.lti.platforms import views as platforms

urlpatterns = [
    path("lti/keys/", platforms.public_keys, name="lti_keys"),
]
