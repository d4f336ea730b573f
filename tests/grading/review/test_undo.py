from grading.marks.writer import save_marks, undo
from grading.models import Mark
from tests.cast import add_mark, new_mark
from tests.grading.review.marker import add_scored, points_of


def test_undo_steps_back_through_a_markers_decisions(question, ines):
    answers = add_scored(question, "one", "one", "two")
    ines.open().press(points="1").press(points="0")
    ines.open(answers[0]).press(points="2")
    assert ines.undo().answer == answers[0]
    assert points_of(*answers) == [1, 1, 0]
    assert ines.undo().answer == answers[2]
    assert points_of(*answers) == [1, 1, None]
    ines.undo()
    assert points_of(*answers) == [None] * 3


def test_undo_gives_a_mark_back_to_its_marker_and_the_history_says_who_did_what(cast, question, ines, tariq):
    [answer] = add_scored(question, "one")
    tariq.open().press(points="1", comment="Thin")
    ines.open(answer).press(points="2").undo()
    assert Mark.objects.values_list("points", "comment", "marker").get() == (
        1,
        "Thin",
        cast.assistant.user_id,
    )
    assert list(answer.mark_changes.values_list("changed_by__name", "cause", "points")) == [
        ("Tariq", "marked", 1),
        ("Ines", "marked", 2),
        ("Ines", "undone", 1),
    ]
    assert ines.text.count("<time") == 3


def test_undo_leaves_a_later_mark_alone(question, ines, tariq):
    [answer] = add_scored(question, "one")
    ines.open().press(points="1")
    tariq.open(answer).press(points="2")
    assert "nothing was undone" in ines.undo().text
    assert points_of(answer) == [2]


def test_a_decision_is_undone_only_where_it_still_stands(question):
    answers = add_scored(question, "one", "two")
    decision = save_marks([new_mark(answer, 1, kind="bulk") for answer in answers], None)
    add_mark(answers[1], 2)
    assert (undo(decision, None), undo(decision, None)) == (1, 0)
    assert points_of(*answers) == [None, 2]


def test_undo_does_not_reach_marks_that_were_given_on_another_page(cast, question, ines):
    answers = add_scored(question, "one", "two", "three")
    ines.open().press(points="1")
    save_marks([new_mark(answer, 2) for answer in answers[1:]], cast.instructor.user)
    ines.open().undo()
    assert points_of(*answers) == [None, 2, 2]
    assert 'name="decision"' not in ines.text
