from courses.models import Assignment
from grading.models import MarkKind
from tests.cast import add_mark
from tests.routes.route import INSTRUCTOR, Route


def near_pass_mark(cast):
    add_mark(cast.answer, 1, kind=MarkKind.BULK)
    Assignment.objects.update(pass_percent=50)


ROUTES = {"read_near_pass_mark": Route(INSTRUCTOR, prepare=near_pass_mark)}
