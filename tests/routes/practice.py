from courses.models import Assignment
from grading.practice.actions import try_answer
from tests.routes.route import INSTRUCTOR, STAFF, STUDENT, Route


def tried(cast):
    Assignment.objects.filter(pk=cast.assignment.pk).update(is_practice=True)
    try_answer(cast.question, cast.student.user, cast.answer.text)


ROUTES = {
    "practice": Route(STUDENT, prepare=tried),
    "preview_practice": Route(INSTRUCTOR, prepare=tried),
    "practice_overview": Route(STAFF, prepare=tried),
    "change_practice": Route(INSTRUCTOR, post_only=True),
}
