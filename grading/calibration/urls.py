from django.urls import path

from grading.calibration import views

CALIBRATION = "assignments/<int:assignment_id>/calibration/"

urlpatterns = [
    path(CALIBRATION, views.calibration, name="calibration"),
    path(CALIBRATION + "pick/", views.pick, name="pick_calibration"),
    path(CALIBRATION + "next/", views.next_practice, name="next_calibration"),
    path("answers/<int:answer_id>/calibration/", views.calibration_answer, name="calibration_answer"),
    path("answers/<int:answer_id>/calibration/remove/", views.remove, name="remove_calibration"),
]
