from playwright.sync_api import expect

from courses.models import Role
from tests.browser import team_steps as steps
from tests.cast import add_mark, enrol
from tests.grading.results.rows import add_scored

INSTRUCTORS = {"It evaporates.": 2, "The sun does it.": 1, "Birds drink it.": 0}
TARIQS = {"It becomes a gas.": 0, "It sinks.": 0}


def test_two_assistants_calibrate_and_second_mark_and_the_evidence_shows_it(cast, page_of):
    assignment, uma = cast.assignment, enrol(cast.course, "uma", Role.ASSISTANT)
    for person, marks in ((cast.instructor, INSTRUCTORS), (cast.assistant, TARIQS)):
        for answer in add_scored(cast.question, list(marks)):
            add_mark(answer, marks[answer.text], person.user)
    ines, first, second = map(page_of, (cast.instructor, cast.assistant, uma))

    assert steps.pick_practice_set(ines, assignment) == 3
    steps.calibrate(first, assignment, lambda text: 0)
    steps.calibrate(second, assignment, INSTRUCTORS.get)
    ines.reload()
    expect(ines.get_by_role("row", name="Tariq 3 / 3 1 Stricter by 50%")).to_be_visible()
    expect(ines.get_by_role("row", name="Uma 3 / 3 3 About the same")).to_be_visible()

    steps.send_for_second_marking(ines, assignment, "Uma", first="Tariq")
    steps.give_second_marks(second, assignment, lambda text: 2 if "gas" in text else 0)
    assert steps.decide_differences(ines, assignment) == 1
    steps.open_assignment(ines, assignment, "Compare")
    expect(ines.get_by_role("row", name="Tariq ↔ Uma 50% 50%")).to_be_visible()

    sheets = steps.download_evidence(ines, assignment)
    earned = {row["text"]: float(row["earned"]) for row in sheets["marks"] if row["earned"]}
    assert earned == INSTRUCTORS | TARIQS | {"It becomes a gas.": 2}
    assert sorted(row["status"] for row in sheets["second_marks"]) == ["Decided", "Within the tolerance"]
