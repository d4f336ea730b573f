from decimal import Decimal

from grading.calibration import actions as calibration
from grading.marks.content import MarkContent
from grading.models import Ticks
from grading.second_marking import actions as second_marking
from tests.cast import add_answers, add_item, add_ticked_mark
from tests.routes.route import INSTRUCTOR, STAFF, Route


def marked_by(cast, person):
    """Another student's answer, with ticks."""
    [answer] = add_answers(cast.question, ["The sun heats it until it is a gas."])
    item = add_item(cast.question, "Names evaporation.", 2)
    add_ticked_mark(answer, [item], marker=person.user, comment="Good.")
    return answer, MarkContent(Decimal(0), "It names nothing.", Ticks.among([item.pk], []))


def practised(cast):
    answer, content = marked_by(cast, cast.instructor)
    calibration.add_answers(cast.assignment, [answer.pk])
    calibration.practise(answer, cast.assistant, content)
    return {"answer_id": answer.pk}


def waiting(cast):
    answer, _ = marked_by(cast, cast.assistant)
    second_marking.send(cast.assignment, cast.instructor.user, None, 100, 20)
    return {"answer_id": answer.pk, "marker_id": cast.instructor.user_id}


def differing(cast):
    answer, content = marked_by(cast, cast.instructor)
    second_marking.send(cast.assignment, cast.assistant.user, None, 100, 20)
    second_marking.give(answer, cast.assistant.user, content)
    return {"answer_id": answer.pk}


def to_pick_from(cast):
    marked_by(cast, cast.instructor)


ROUTES = {
    "calibration": Route(STAFF, prepare=practised),
    "pick_calibration": Route(INSTRUCTOR, prepare=to_pick_from),
    "next_calibration": Route(STAFF, prepare=practised),
    "calibration_answer": Route(STAFF, prepare=practised),
    "remove_calibration": Route(INSTRUCTOR, post_only=True, prepare=practised),
    "second_marking": Route(INSTRUCTOR, prepare=differing),
    "next_second_mark": Route(STAFF, prepare=waiting),
    "take_back_second_marks": Route(INSTRUCTOR, post_only=True, prepare=waiting),
    "second_mark": Route(STAFF, prepare=waiting),
    "decide_difference": Route(INSTRUCTOR, prepare=differing),
    "export_evidence": Route(INSTRUCTOR, prepare=differing),
}
