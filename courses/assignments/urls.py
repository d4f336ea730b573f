from django.urls import path

from courses.assignments.views import assignments, copying, deleting, questions

COURSE = "courses/<int:course_id>/"
ASSIGNMENT = "assignments/<int:assignment_id>/"
QUESTION = "questions/<int:question_id>/"

urlpatterns = [
    path(COURSE + "settings/", assignments.course_settings, name="course_settings"),
    path(COURSE + "settings/copy/", copying.copy_course, name="copy_course"),
    path(COURSE + "assignments/new/", assignments.new_assignment, name="new_assignment"),
    path(ASSIGNMENT + "settings/", assignments.assignment_settings, name="assignment_settings"),
    path(ASSIGNMENT + "settings/copy/", copying.copy_assignment, name="copy_assignment"),
    path(ASSIGNMENT + "settings/delete/", deleting.delete_assignment, name="delete_assignment"),
    path(ASSIGNMENT + "questions/", questions.questions, name="questions"),
    path(QUESTION + "move/", questions.move_question, name="move_question"),
    path(QUESTION + "delete/", deleting.delete_question, name="delete_question"),
]
