from grading.finishing.actions.spot_checks import start_check
from grading.results.actions.release import show_references
from tests.cast import add_mark
from tests.grading.results.rows import (
    add_acceptance,
    add_regrade,
    add_scored,
    add_suggestions,
    release_marked,
    run_check,
)
from tests.routes.route import INSTRUCTOR, STAFF, STUDENT, Route


def accepted(cast):
    add_suggestions([cast.answer])
    add_acceptance(add_scored(cast.question, 32))


def losing_points(cast):
    for answer in add_scored(cast.question, 20):
        add_mark(answer, 2)
    add_suggestions([cast.answer], 0.5, risk=0)


def unexplained(cast):
    add_acceptance([cast.answer], points=1)


def open_check(cast):
    accepted(cast)
    return {"check_id": start_check(cast.assignment).pk, "place": 1}


def finished_check(cast):
    accepted(cast)
    return {"check_id": run_check(cast.assignment, cast.instructor, errors=1).pk}


def marked(cast):
    add_suggestions([cast.answer])
    add_mark(cast.answer, 0, cast.instructor.user)
    for n, answer in enumerate(
        add_scored(cast.question, [cast.answer.text] * 11, [n / 10 for n in range(11)])
    ):
        add_mark(answer, n % 3, cast.instructor.user, is_blind=True)


def released(cast):
    release_marked(cast, comment="Name the process.")
    show_references(cast.assignment, despite_open=True)


def asked(cast):
    return {"regrade_id": add_regrade(cast).pk}


def categorised(cast):
    category = cast.course.categories.create(name=cast.assignment.title[:100], weight=40, drop_lowest=1)
    cast.course.assignments.update(category=category)
    return marked(cast)


ROUTES = {
    "finish_assignment": Route(STAFF, prepare=finished_check),
    "outlook": Route(STAFF),
    "finish_question": Route(STAFF),
    "accept_assignment": Route(INSTRUCTOR, post_only=True),
    "give_reasons": Route(INSTRUCTOR, prepare=losing_points),
    "explain_accepted": Route(INSTRUCTOR, prepare=unexplained),
    "choose_target": Route(INSTRUCTOR, post_only=True),
    "undo_acceptance": Route(INSTRUCTOR, post_only=True),
    "start_check": Route(STAFF, post_only=True),
    "spot_check": Route(STAFF, prepare=finished_check),
    "mark_blind": Route(STAFF, prepare=open_check),
    **{
        f"{page}_{level}": Route(STAFF, prepare=marked)
        for page in ("compare", "consistency")
        for level in ("course", "assignment", "question")
    },
    "insights": Route(STAFF, prepare=marked),
    "gradebook": Route(INSTRUCTOR, prepare=categorised),
    "grade_categories": Route(INSTRUCTOR, prepare=categorised),
    "own_course_grade": Route(STUDENT, prepare=categorised),
    "release": Route(INSTRUCTOR),
    "results": Route(STUDENT, prepare=released),
    "ask_regrade": Route(STUDENT, prepare=released),
    "regrades": Route(STAFF, prepare=asked),
    "regrade": Route(STAFF, prepare=asked),
    "extend_regrade": Route(STAFF, post_only=True, prepare=asked),
}
