from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.forms import model_to_dict
from django.urls import reverse
from django.utils import timezone

from courses.models import Answer, Assignment, Enrolment, Question, Reference, Submission, User
from grading.marks.writer import undo
from grading.models import Mark, MarkChange, MarkKind, ScoringRequest, Upload, UploadFile
from grading.results.totals import total_of
from tests.cast import add_mark
from tests.courses.formats import samples
from tests.courses.formats.samples import ANSWER_ROWS

PUDDLE = "Email,Why does a puddle dry up?,Score\nsam@example.org,{},{}\n"


def everything():
    models = (Enrolment, Assignment, Question, Reference, Submission, Answer, Mark, MarkChange)
    return [list(model.objects.order_by("pk").values()) for model in models]


def imported(title="Quiz"):
    answers = Answer.objects.filter(question__assignment__title=title, is_current=True)
    rows = answers.values_list("submission__enrolment__name", "question__position", "text", "mark__points")
    return sorted(rows)


def test_one_upload_brings_students_questions_answers_and_marks(cast, preview):
    before, accounts = everything(), User.objects.count()
    page = preview(ANSWER_ROWS)
    assert page.counts == {"people": 2, "questions": 2, "references": 3, "answers": 4, "marks": 3}
    assert "&lt;head&gt;" in page.text and everything() == before

    assert "is imported" in page.confirm().text
    assert imported() == [
        ("Bo Lind", 1, "N/A", 0),
        ("Bo Lind", 2, "007", 0.5),
        ("Zoé Arden", 1, "<head>", 2),
        ("Zoé Arden", 2, "if a < b, always", None),
    ]
    quiz = Assignment.objects.get(title="Quiz")
    assert list(quiz.questions.first().references.values_list("text", "percent")) == [
        ("head", 100),
        ("meta", 50),
    ]
    assert (quiz.opens_at, User.objects.count(), UploadFile.objects.count()) == (None, accounts, 0)
    assert ScoringRequest.objects.filter(question__assignment=quiz).count() == 2


def test_an_imported_mark_is_stored_as_any_other(cast, preview):
    preview(PUDDLE.format(cast.answer.text, 1), "Water.csv").confirm()
    stored = [Mark.objects.get(), MarkChange.objects.get()]
    assert undo(stored[0].decision, cast.instructor.user) == 1
    add_mark(cast.answer, 1, cast.instructor.user, kind=MarkKind.IMPORTED, is_blind=True)
    for one, other in zip(stored, [Mark.objects.get(), MarkChange.objects.last()], strict=True):
        unique = ["id", "decision", "made_at", "changed_at"]
        assert model_to_dict(one, exclude=unique) == model_to_dict(other, exclude=unique)


@pytest.mark.parametrize("content", samples.FIXTURES[:8] + samples.FIXTURES[9:], ids=range(9))
def test_the_same_file_again_adds_nothing(preview, content):
    before = everything()
    preview(content).confirm()
    after = everything()
    again = preview(content, "Another name.csv")
    assert again.counts == {}
    again.confirm()
    assert before != after == everything()


def test_a_later_download_adds_only_the_latecomer(preview):
    preview(samples.GOOGLE).confirm()
    later = preview(
        samples.GOOGLE + "2026/03/03 9:00:00 AM CET,kit@example.edu,,Kit,,sun,,\n", "Quiz (1).csv"
    )
    assert later.counts == {"people": 1, "answers": 1}


def test_next_weeks_numbered_questions_are_another_assignment(preview):
    preview("Name,Q1\nBo,a", "Week 1.csv").confirm()
    preview("Name,Q1\nBo,b", "Week 2.csv").confirm()
    assert (imported("Week 1"), imported("Week 2")) == ([("Bo", 1, "a", None)], [("Bo", 1, "b", None)])


def test_a_persons_mark_changes_only_when_asked(cast, preview):
    add_mark(cast.answer, 2, comment="Mine.")
    content = PUDDLE.format(cast.answer.text, 1)
    page = preview(content, "Water.csv")
    assert "Marks that differ" in page.text
    page.confirm()
    assert Mark.objects.get().points == 2
    preview(content, "Water.csv").confirm(replace_marks="on")
    assert list(MarkChange.objects.values_list("points", "comment")) == [(2, "Mine."), (1, "Mine.")]


def test_a_mark_given_after_the_upload_stays_even_then(cast, preview):
    add_mark(cast.answer, 2)
    page = preview(PUDDLE.format(cast.answer.text, 1), "Water.csv")
    add_mark(cast.answer, 0)
    page.confirm(replace_marks="on")
    assert Mark.objects.get().points == 0


def test_a_mark_that_was_taken_back_does_not_return_unasked(cast, preview):
    undo(add_mark(cast.answer, 1).decision, None)
    preview(PUDDLE.format(cast.answer.text, 1), "Water.csv").confirm()
    assert not Mark.objects.exists()


def test_another_text_becomes_a_new_version_only_when_asked(cast, preview):
    add_mark(cast.answer, 2)
    before = everything()
    preview(PUDDLE.format("It boils.", 0), "Water.csv").confirm()
    preview(PUDDLE.format("", ""), "Water.csv").confirm(replace_answers="on")
    assert everything() == before
    preview(PUDDLE.format("It boils.", 0), "Water.csv").confirm(replace_answers="on")
    assert list(Answer.objects.order_by("version").values_list("text", "is_current", "mark__points")) == [
        (cast.answer.text, False, 2),
        ("It boils.", True, 0),
    ]


def test_an_imported_answer_is_never_late(cast, preview):
    Assignment.objects.update(due_at=timezone.now() - timedelta(days=2), late_days=5, late_penalty=10)
    preview("Name,Why does a puddle dry up?,Score\ncleo,Heat.,2", "Water.csv").confirm()
    assert total_of(Assignment.objects.get(), cast.classmate).points == 2


def test_every_row_left_out_is_listed_with_its_reason(cast, preview):
    rows = ["Ines,a,", f"Bo,{'x' * 10_001},", "Ada,b,7", "Kit,c,1 / 4", f"{'N' * 201},d,"]
    page = preview("Name,Why does a puddle dry up?,Score\n" + "\n".join(rows), "Water.csv")
    listed = page.client.get(page.url + "skipped/").content.decode()
    for reason in [
        "on the course’s staff",
        "longer than 10000",
        "mark “7”",
        "a question of 2 points",
        "longer than 200",
    ]:
        assert reason in page.text and reason in listed
    page.confirm()
    assert [row[0] for row in imported("Water")] == ["Ada", "Kit", "Sam"] and not Mark.objects.exists()


def test_corrected_columns_are_previewed_before_they_are_imported(preview):
    page = preview("Who,Why?,Shoe size\nBo,heat,42")
    page.confirm(**{"role-0": "name", "role-2": "ignored"})
    assert (page.counts, imported()) == ({"people": 1, "questions": 1, "answers": 1}, [])
    page.confirm(**{page.field("points"): "1,5", page.field("reference"): "It is hot."}, title="Heat")
    question = Question.objects.get(assignment__title="Heat")
    assert (question.points, question.references.get().text) == (1.5, "It is hot.")


def test_a_file_that_is_not_understood_can_be_given_its_layout(preview):
    page = preview("Who,What\nBo,heat", route="upload_roster")
    page.update(layout="student-rows").update(**{"role-0": "name"}).confirm()
    assert imported() == [("Bo", 1, "heat", None)]


def test_points_cannot_be_set_below_a_mark(preview):
    page = preview("Name,Why?,Score\nBo,heat,3")
    page.confirm(**{page.field("points"): "2"})
    assert "greater than or equal to 3" in page.text and imported() == []


def test_canvas_zeros_are_marks_only_if_the_instructor_says_so(preview):
    page = preview(samples.CANVAS_CLASSIC)
    assert page.counts["marks"] == 2
    assert page.update(marks="all").counts["marks"] == 3
    page.update(attempt="first").confirm()
    assert ("Zoé Arden", 1, "cold", 0) in imported()


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, []),
        ({"use": "on"}, ["It reacts with oxygen."]),
        ({"reference": "It oxidises."}, ["It oxidises."]),
    ],
)
def test_a_proposed_reference_needs_confirming(preview, changes, expected):
    page = preview(samples.MOODLE_XML)
    page.update(**{page.field(kind): value for kind, value in changes.items()}).confirm()
    assert [
        each.text for each in Question.objects.get(text="Why does iron rust?").references.all()
    ] == expected


def test_numbered_responses_go_to_the_questions_of_a_chosen_assignment(cast, preview):
    page = preview("Surname,First name,State,Response 1\nLind,Bo,Finished,Heat.")
    page.update(assignment=cast.assignment.pk).confirm()
    assert ("Bo Lind", 1, "Heat.", None) in imported("Water")


def test_answers_find_the_questions_that_were_imported_first(preview):
    preview(samples.MOODLE_XML, "Bank.xml").confirm()
    preview("Name,Why does iron rust?\nBo,Oxygen.").confirm()
    assert imported("Bank") == [("Bo", 2, "Oxygen.", None)]


def test_a_roster_completes_those_who_are_known(cast, preview):
    preview("Email,Student number,Why?\nzoe@example.edu,0041,heat").confirm()
    page = preview(samples.CANVAS_GRADEBOOK, route="upload_roster")
    assert page.counts == {"people": 1, "updated": 1}
    page.confirm()
    zoe = Enrolment.objects.get(email="zoe@example.edu")
    assert (zoe.name, zoe.section, zoe.lms_ids) == ("Zoé Arden", "Lab A", {"lms_id": "71", "login": "zarden"})


def test_typing_a_classmates_number_into_a_form_gives_no_way_into_their_place(preview):
    preview(samples.CANVAS_GRADEBOOK).confirm()
    preview("Timestamp,Email,Student number,Why?\n2026-03-02 9:00,olga@example.org,0041,heat").confirm()
    zoe = Enrolment.objects.get(student_number="0041")
    assert (zoe.email, zoe.user) == ("", None)


def test_answers_out_of_other_points_are_not_drawn_to_an_assignment(preview):
    preview("question,reference,points\nWhy?,heat,1", "Bank.csv").confirm()
    preview(samples.GOOGLE).confirm()
    assert ("Zoé Arden", 1, "heat", 2) in imported()


def test_an_unreadable_file_is_refused_beside_its_field(cast, instructor):
    file = SimpleUploadedFile("a.csv", b'name,why\nBo,"open')
    response = instructor.post(reverse("transfer", args=[cast.course.pk]), {"file": file})
    assert "Row 2: A quotation mark is not closed" in response.text and not Upload.objects.exists()


def test_a_discarded_file_is_gone(preview):
    page = preview(ANSWER_ROWS)
    page.client.post(page.url + "discard/")
    assert not UploadFile.objects.exists()
