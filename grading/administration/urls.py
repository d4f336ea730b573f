from django.urls import include, path

from grading.administration.views import courses, people, status

pages = [
    path("courses/", courses.courses, name="admin_courses"),
    path("courses/new/", courses.new_course, name="admin_new_course"),
    path("courses/<int:course_id>/", courses.course, name="admin_course"),
    path("courses/<int:course_id>/archive/", courses.archive, {"archived": True}, name="admin_archive"),
    path("courses/<int:course_id>/restore/", courses.archive, {"archived": False}, name="admin_restore"),
    path("courses/<int:course_id>/delete/", courses.purge, name="admin_purge"),
    path("courses/instructors/<int:enrolment_id>/", courses.change_instructor, name="admin_instructor"),
    path("accounts/", people.accounts, name="admin_accounts"),
    path("accounts/<int:user_id>/", people.account, name="admin_account"),
    path("accounts/<int:user_id>/deactivate/", people.activate, {"active": False}, name="admin_deactivate"),
    path("accounts/<int:user_id>/reactivate/", people.activate, {"active": True}, name="admin_reactivate"),
    path("accounts/<int:user_id>/reset/", people.reset_link, name="admin_reset_link"),
    path("accounts/<int:user_id>/export/", people.export, name="admin_export_account"),
    path("accounts/<int:user_id>/erase/", people.erase, name="admin_erase_account"),
    path("people/", people.people_without_accounts, name="admin_without_accounts"),
    path("people/<int:enrolment_id>/export/", people.export, name="admin_export_enrolment"),
    path("people/<int:enrolment_id>/erase/", people.erase, name="admin_erase_enrolment"),
    path("status/", status.status, name="admin_status"),
    path("status/retry/", status.retry, name="admin_retry"),
]

urlpatterns = [path("admin/", include(pages))]
