"""Rubrics and ticks in files."""

import pytest
from django.urls import reverse

from courses.formats.answer_sheet import read_answer_sheet
from courses.models import Question
from grading.models import Mark, MarkKind, QuestionRubric, RubricGroup, RubricSettings
from tests.cast import add_answers, add_item, add_mark, add_ticked_mark

SHEET = "student,question,max_score,rubric,answer,ticks,score\n"
RUBRIC = "[1] Heat ||| [1] Vapour"


@pytest.fixture
def items(cast):
    group = RubricGroup.objects.create(question=cast.question, name="causes", cap=1)
    RubricSettings.objects.create(question=cast.question, notes="=Be kind.\nBut firm.", is_hidden=True)
    grouped = [
        add_item(cast.question, text, 1, group) for text in ("Names the sun", "Names the wind ||| air")
    ]
    return [
        *grouped,
        add_item(cast.question, "Says vapour", 1),
        add_item(cast.question, "Says it boils.", "-0.5"),
    ]


@pytest.fixture
def export(cast, instructor):
    def get(name, kind="csv"):
        return instructor.get(reverse(f"export_{name}", args=[cast.assignment.pk]), {"format": kind}).content

    return get


@pytest.fixture
def elsewhere(cast, preview, client_of):
    def import_file(content, name="Quiz.csv"):
        course = cast.other_instructor.course
        preview(content, name, client=client_of(cast.other_instructor), course=course).confirm()
        return Question.objects.get(assignment__course=course)

    return import_file


def rubric_of(question):
    rubric = QuestionRubric.of(question)
    items = [
        (each.text, each.points, each.group and (each.group.name, each.group.cap)) for each in rubric.live
    ]
    return items, rubric.is_hidden


def marks_of(question):
    rubric = QuestionRubric.of(question)
    return {
        mark.answer.text: (
            *(mark.points, mark.comment, mark.marker_comment, mark.is_judged, bool(mark.ticks)),
            [item.text for item in rubric.ticked(mark.ticks)],
        )
        for mark in Mark.objects.filter(answer__question=question)
    }


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_rubric_travels_with_its_caps_notes_and_settings(cast, items, export, elsewhere, kind):
    question = elsewhere(export("questions", kind), f"Quiz.{kind}")
    assert rubric_of(question) == rubric_of(cast.question)
    assert QuestionRubric.of(question).notes == "=Be kind.\nBut firm."


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_ticks_travel_with_the_answers(cast, items, export, elsewhere, preview, kind):
    nothing, whole, unread, _ = add_answers(cast.question, ["Nothing.", "Whole.", "Unread.", "Unmarked."])
    add_ticked_mark(cast.answer, [items[0], items[3]], adjustment=1)
    add_ticked_mark(nothing, [])
    add_ticked_mark(unread, items[:3], kind=MarkKind.BULK)
    add_mark(whole, 1, comment="Half right.")
    file = export("answers", kind)
    question = elsewhere(file, f"Quiz.{kind}")
    assert rubric_of(question) == rubric_of(cast.question)
    assert marks_of(question) == marks_of(cast.question)
    [for_grade] = read_answer_sheet(file).questions
    assert {each.text: each.ticks for each in for_grade.answers if each.ticks is not None} == {
        cast.answer.text: {1, 4},
        "Nothing.": set(),
    }
    again = preview(file, f"Quiz.{kind}").response.context["plan"]
    assert (any(again.counts.values()), again.other_marks, again.skipped) == (False, [], [])


def test_suggested_ticks_are_exported(cast, items, export, score):
    add_answers(cast.question, ["Cats are nice."])
    score()
    table = read_answer_sheet(export("answers")).table
    assert table.rows[0].cells[table.header.index("auto_ticks")] == "none"


def test_ticks_with_no_score_give_their_sum(elsewhere):
    question = elsewhere(f"student,question,rubric,answer,ticks\nAl,Why?,{RUBRIC} ||| [1] Air,Hot.,1 3\n")
    assert (question.points, Mark.objects.get().points) == (3, 2)


def test_other_ticks_replace_a_mark_only_when_asked(preview):
    preview(f"{SHEET}Al,Why?,2,{RUBRIC},Hot.,1,1\n").confirm()
    other = f"{SHEET}Al,Why?,2,[1] Vapour ||| [1] Heat,Hot.,1,1\n"
    question = Question.objects.get(text="Why?")
    assert "Other ticks" in preview(other).text
    preview(other).confirm()
    assert marks_of(question)["Hot."][-1] == ["Heat"]
    preview(other).confirm(replace_marks="on")
    assert marks_of(question)["Hot."][-1] == ["Vapour"]


def test_a_new_comment_in_a_file_without_ticks_keeps_the_items_earned(preview):
    preview(f"{SHEET}Al,Why?,2,{RUBRIC},Hot.,1,1\n").confirm()
    preview("student,question,answer,score,comment\nAl,Why?,Hot.,1,Go on.\n").confirm(replace_marks="on")
    assert marks_of(Question.objects.get(text="Why?"))["Hot."] == (
        1,
        "Go on.",
        "Go on.",
        True,
        True,
        ["Heat"],
    )


@pytest.mark.parametrize(
    ("rubric", "ticks", "said"),
    [
        ("[2] Something else", "1", "already has another rubric"),
        (RUBRIC, "7", "are not numbers of items"),
        (f"[1] {'long ' * 300}", "1", "is too long"),
    ],
    ids=["another rubric", "unknown item", "long item"],
)
def test_the_preview_names_what_it_leaves_out_and_the_mark_still_comes(preview, rubric, ticks, said):
    preview(f"{SHEET}Al,Why?,2,{RUBRIC},Hot.,1,1\n").confirm()
    second = preview(f"{SHEET}Bo,Why?,2,{rubric},Cold.,{ticks},2\n")
    assert said in second.text
    second.confirm()
    question = Question.objects.get(text="Why?")
    assert marks_of(question)["Cold."] == (2, "", "", True, False, [])
    assert question.rubric_items.count() == 2


def test_a_rubric_in_plain_words_becomes_notes_for_markers(elsewhere):
    rubric = QuestionRubric.of(elsewhere("question,reference,rubric\nWhy?,Heat.,One point for the sun\n"))
    assert (rubric.notes, rubric.live) == ("One point for the sun", [])


def test_the_preview_names_the_columns_that_it_ignores(preview):
    page = preview("student,question,answer,rubric,auto_ticks,empty\nAl,Why?,Hot.,Be kind,1,\n")
    assert "Columns that are not imported: rubric, auto_ticks." in page.text
