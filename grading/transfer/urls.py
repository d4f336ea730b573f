from django.urls import path

from grading.transfer import downloads, first_file, lms_export, pasting, views

FILES = "courses/<int:course_id>/files/"

urlpatterns = [
    path("try/", first_file.first_file, name="first_file"),
    path("courses/<int:course_id>/people/add/", pasting.add_people, name="add_people"),
    path(FILES, views.transfer, name="transfer"),
    path(FILES + "roster/", views.transfer, {"is_roster": True}, name="upload_roster"),
    path(FILES + "<int:upload_id>/", views.upload, name="upload"),
    path(FILES + "<int:upload_id>/skipped/", views.skipped_rows, name="upload_skipped"),
    path(FILES + "<int:upload_id>/discard/", views.discard, name="discard_upload"),
    path(FILES + "gradebook/", downloads.gradebook, name="export_gradebook"),
    path(FILES + "answers/", downloads.course_answers, name="export_course_answers"),
    path("assignments/<int:assignment_id>/export/answers/", downloads.answers, name="export_answers"),
    path("assignments/<int:assignment_id>/export/questions/", downloads.questions, name="export_questions"),
    path("assignments/<int:assignment_id>/export/lms/", lms_export.to_lms, name="export_to_lms"),
    path("assignments/<int:assignment_id>/export/canvas/", lms_export.canvas, name="export_canvas"),
    path("assignments/<int:assignment_id>/export/moodle/", lms_export.moodle, name="export_moodle"),
    path(
        "assignments/<int:assignment_id>/export/moodle/feedback/",
        lms_export.moodle_feedback,
        name="export_moodle_feedback",
    ),
]
