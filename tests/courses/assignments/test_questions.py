from decimal import Decimal

import pytest
from django.urls import reverse

from courses.models import Answer, Assignment, Question
from grading.models import Mark, MarkChange, ScoringRequest
from tests.cast import add_mark, add_question
from tests.courses.answering.tabs import change


def form(question=None, references=None, **fields):
    """The question's form as its page would send it, with these changes."""
    stored = list(question.references.values("id", "text", "percent")) if question else []
    rows = stored if references is None else references
    data = {"text": question.text if question else "Why?", "points": "2", "step": "half"}
    data |= {"references-TOTAL_FORMS": len(rows), "references-INITIAL_FORMS": min(len(stored), len(rows))}
    for n, row in enumerate(rows):
        data |= {f"references-{n}-{name}": value for name, value in ({"percent": 100} | row).items()}
    return data | fields


def test_a_title_and_one_question_lead_to_trying_answers(cast, instructor):
    page = instructor("new_assignment", cast.course, data={"title": "HTML"})
    assignment = Assignment.objects.get(title="HTML")
    assert page.request["PATH_INFO"] == reverse("new_question", args=[assignment.pk])
    references = [
        {"text": "head"},
        {"text": "meta", "percent": 50},
        {"text": "html", "percent": 0},
        {"text": ""},
    ]
    page = instructor("new_question", assignment, data=form(None, references, points="1,5", **{"try": ""}))
    question = assignment.questions.get()
    assert page.request["PATH_INFO"] == reverse("try_question", args=[question.pk])
    assert (question.position, question.points, assignment.opens_at) == (1, Decimal("1.5"), None)
    assert list(question.references.values_list("text", "percent")) == [
        ("head", 100),
        ("meta", 50),
        ("html", 0),
    ]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"references-0-text": " "}, "at least one reference"),
        ({"references-0-percent": 101}, "less than or equal to 100"),
        ({"references-0-percent": ""}, "required"),
        ({"references-TOTAL_FORMS": "many"}, "at least one reference"),
        ({"points": "0"}, "greater than or equal to"),
        ({"points": "NaN"}, "Enter a number"),
        ({"word_limit": 0}, "greater than or equal to 1"),
        ({"text": "a\0"}, "Null characters"),
        ({"text": "a" * 10_001}, "at most 10000"),
    ],
)
def test_a_faulty_question_is_refused_with_the_cause(cast, instructor, fields, message):
    assert (
        message
        in instructor("new_question", cast.assignment, data=form(None, [{"text": "a"}], **fields)).text
    )
    assert Question.objects.count() == 1


def test_previewing_and_adding_a_row_keep_the_text_and_save_nothing(cast, instructor):
    data = form(None, [{"text": "my reference"}], text="Is $x^2$ **even**?")
    assert (
        "<strong>even</strong>"
        in instructor("new_question", cast.assignment, data=data | {"preview": ""}).text
    )
    page = instructor("new_question", cast.assignment, data=data | {"add_reference": ""}).text
    assert "my reference" in page
    assert 'name="references-1-text"' in page
    assert Question.objects.count() == 1


def test_editing_a_reference_rescores_and_touches_no_mark(cast, instructor):
    add_mark(cast.answer, 1.5)
    ScoringRequest.objects.all().delete()
    instructor(
        "edit_question", cast.question, data=form(cast.question, **{"references-0-text": "Evaporation"})
    )
    assert cast.question.references.get().text == "Evaporation"
    assert Question.objects.get().revision == 2
    assert ScoringRequest.objects.exists()
    assert (Mark.objects.get().points, MarkChange.objects.count()) == (Decimal("1.5"), 1)


def test_saving_unchanged_text_rescores_nothing(cast, instructor):
    change(cast.question, text="Two\nlines")
    instructor("edit_question", cast.question, data=form(cast.question, text="Two\r\nlines", word_limit=9))
    assert Question.objects.values_list("revision", "word_limit").get() == (1, 9)


def test_an_emptied_reference_goes_and_one_added_meanwhile_stays(cast, instructor):
    cast.question.references.create(text="Heat", percent=50)
    data = form(cast.question, **{"references-1-text": ""})
    cast.question.references.create(text="Added while marking", percent=10)
    instructor("edit_question", cast.question, data=data)
    assert list(cast.question.references.values_list("percent", flat=True)) == [100, 10]


@pytest.mark.parametrize(("policy", "marks"), [("scale", [Decimal("0.75")]), ("keep", [1]), ("remove", [])])
def test_changing_the_points_after_marking_asks_about_the_marks(cast, instructor, policy, marks):
    add_mark(cast.answer, 1.5)
    assert (
        "What should happen"
        in instructor("edit_question", cast.question, data=form(cast.question, points=1)).text
    )
    assert Question.objects.get().points == 2
    instructor("edit_question", cast.question, data=form(cast.question, points=1, policy=policy))
    assert Question.objects.get().points == 1
    assert list(Mark.objects.values_list("points", flat=True)) == marks


@pytest.mark.parametrize(("policy", "deduction"), [("scale", 1), ("keep", 0.5)])
def test_changing_the_points_before_marking_asks_about_saved_deductions(cast, instructor, policy, deduction):
    saved = cast.question.rubric_items
    saved.create(text="Say where.", points=-Decimal("0.5"))
    page = instructor("edit_question", cast.question, data=form(cast.question, points=4)).text
    assert "What should happen to the points in the rubric" in page and 'value="remove"' not in page
    assert (Question.objects.get().points, saved.get().deduction) == (2, 0.5)
    instructor("edit_question", cast.question, data=form(cast.question, points=4, policy=policy))
    assert (Question.objects.get().points, saved.get().deduction) == (4, deduction)


def test_new_points_ask_nothing_if_no_mark_or_deduction_depends_on_them(cast, instructor):
    cast.question.rubric_items.create(text="Well put.", points=0)
    instructor("edit_question", cast.question, data=form(cast.question, points=4))
    assert Question.objects.get().points == 4


def test_the_questions_page_leaves_void_questions_out_of_its_total(cast, instructor):
    add_question(cast.assignment, "Void", "Yes.", outcome="void")
    add_question(cast.assignment, "For all", "Yes.", points=4, outcome="full")
    assert "Points in all: 6" in instructor("questions", cast.assignment).text


def test_questions_are_numbered_without_gaps_after_moving_and_deleting(cast, instructor):
    second, third = (add_question(cast.assignment, text, "Yes.") for text in ("second", "third"))
    instructor("move_question", third, data={"position": 1})
    instructor("move_question", second, data={"position": 10**30})
    assert list(cast.assignment.questions.all()) == [third, cast.question, second]
    instructor("delete_question", cast.question, data={"students": 1})
    assert list(cast.assignment.questions.values_list("text", "position")) == [("third", 1), ("second", 2)]


@pytest.mark.parametrize("what", ["question", "assignment"])
def test_deleting_says_what_goes_and_asks_again_if_more_work_came(cast, instructor, what):
    route, row = f"delete_{what}", getattr(cast, what)
    add_mark(cast.answer, 1)
    assert instructor(route, row).context["losses"] == {
        "questions": 1,
        "students": 1,
        "answers": 1,
        "marks": 1,
    }
    begun = cast.assignment.submissions.create(enrolment=cast.classmate)
    begun.drafts.create(question=cast.question, text="It", saved_at=cast.answer.handed_in_at)
    assert "Nothing was deleted" in instructor(route, row, data={"students": 1}).text
    assert Answer.objects.exists()
    instructor(route, row, data={"students": 2})
    assert not Answer.objects.exists()


def test_the_preview_is_the_students_page_even_before_opening(cast, instructor):
    change(cast.assignment, opens_at=None, time_limit=5)
    page = instructor("preview_assignment", cast.assignment).text
    assert "puddle" in page
    assert "evaporates" not in page
