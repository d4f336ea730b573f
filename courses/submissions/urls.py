from django.urls import path

from courses.submissions.views import opening, students

ASSIGNMENT = "assignments/<int:assignment_id>/"
STUDENT = ASSIGNMENT + "submissions/<int:enrolment_id>/"

urlpatterns = [
    path(ASSIGNMENT + "open/", opening.open_assignment, name="open_assignment"),
    path(ASSIGNMENT + "extend/", opening.extend_assignment, name="extend_assignment"),
    path(ASSIGNMENT + "close/", opening.close_assignment, name="close_assignment"),
    path(ASSIGNMENT + "submissions/", students.submissions, name="submissions"),
    path(STUDENT, students.student_status, name="student_status"),
    path(STUDENT + "excuse/", students.excuse_student, name="excuse_student"),
    path("drafts/<int:draft_id>/accept/", students.accept_draft, name="accept_draft"),
    path("late-texts/<int:late_text_id>/accept/", students.accept_late_text, name="accept_late_text"),
]
