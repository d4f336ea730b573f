from django.urls import path

from grading.lti.roster import views

urlpatterns = [path("courses/<int:course_id>/people/lms/", views.roster, name="lms_roster")]
