from grading.copying.actions import request_report
from tests.cast import add_answers
from tests.grading.copying.steps import make_waiting_reports
from tests.grading.copying.texts import ORIGINAL
from tests.routes.route import INSTRUCTOR, Route


def compared(cast):
    add_answers(cast.question, [f"{cast.answer.text} {ORIGINAL}"] * 2)
    request_report(cast.assignment)
    make_waiting_reports()


ROUTES = {"copying": Route(INSTRUCTOR, prepare=compared)}
