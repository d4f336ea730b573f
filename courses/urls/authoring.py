from django.urls import path

from courses.views import assignments, copying, deleting, questions, submissions

COURSE = "courses/<int:course_id>/"
ASSIGNMENT = "assignments/<int:assignment_id>/"
STUDENT = ASSIGNMENT + "submissions/<int:enrolment_id>/"
QUESTION = "questions/<int:question_id>/"

urlpatterns = [
    path(COURSE + "settings/", assignments.course_settings, name="course_settings"),
    path(COURSE + "settings/copy/", copying.copy_course, name="copy_course"),
    path(COURSE + "assignments/new/", assignments.new_assignment, name="new_assignment"),
    path(ASSIGNMENT + "settings/", assignments.assignment_settings, name="assignment_settings"),
    path(ASSIGNMENT + "settings/copy/", copying.copy_assignment, name="copy_assignment"),
    path(ASSIGNMENT + "settings/delete/", deleting.delete_assignment, name="delete_assignment"),
    path(ASSIGNMENT + "open/", assignments.open_assignment, name="open_assignment"),
    path(ASSIGNMENT + "extend/", assignments.extend_assignment, name="extend_assignment"),
    path(ASSIGNMENT + "close/", assignments.close_assignment, name="close_assignment"),
    path(ASSIGNMENT + "questions/", questions.questions, name="questions"),
    path(ASSIGNMENT + "questions/new/", questions.new_question, name="new_question"),
    path(QUESTION + "edit/", questions.edit_question, name="edit_question"),
    path(QUESTION + "move/", questions.move_question, name="move_question"),
    path(QUESTION + "delete/", deleting.delete_question, name="delete_question"),
    path(ASSIGNMENT + "submissions/", submissions.submissions, name="submissions"),
    path(STUDENT, submissions.student_standing, name="student_standing"),
    path(STUDENT + "excuse/", submissions.excuse_student, name="excuse_student"),
    path("drafts/<int:draft_id>/accept/", submissions.accept_draft, name="accept_draft"),
    path("late-texts/<int:late_text_id>/accept/", submissions.accept_late_text, name="accept_late_text"),
]
