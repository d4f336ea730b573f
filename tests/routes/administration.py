from tests.routes.route import ADMIN, Route


def student_account(cast):
    return {"user_id": cast.student.user_id}


ROUTES = {
    "admin_courses": Route(ADMIN),
    "admin_new_course": Route(ADMIN),
    "admin_course": Route(ADMIN),
    "admin_archive": Route(ADMIN, post_only=True),
    "admin_restore": Route(ADMIN, post_only=True),
    "admin_purge": Route(ADMIN),
    "admin_instructor": Route(
        ADMIN, post_only=True, prepare=lambda cast: {"enrolment_id": cast.instructor.pk}
    ),
    "admin_accounts": Route(ADMIN),
    "admin_account": Route(ADMIN, prepare=student_account),
    "admin_deactivate": Route(ADMIN, post_only=True, prepare=student_account),
    "admin_reactivate": Route(ADMIN, post_only=True, prepare=student_account),
    "admin_reset_link": Route(ADMIN, post_only=True, prepare=student_account),
    "admin_export_account": Route(ADMIN, prepare=student_account),
    "admin_erase_account": Route(ADMIN, prepare=student_account),
    "admin_without_accounts": Route(ADMIN),
    "admin_export_enrolment": Route(ADMIN),
    "admin_erase_enrolment": Route(ADMIN),
    "admin_status": Route(ADMIN),
    "admin_retry": Route(ADMIN, post_only=True),
}
