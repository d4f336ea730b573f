"""Each difficult sample gives its right result through the real upload."""

from typing import NamedTuple

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from courses.models import Answer, Assignment, Question
from grading.keys.files import visible_text
from grading.results.totals import total_of
from tests.courses.formats.samples import lms_sample

RESPONSES = (
    "Last name,First name,Email address,Status,Started,Completed,Duration,Grade/10.00,Response 1,Response 2\n"
    "Pupil1,Test,p1@example.org,Finished,2 March 2026 9:00 AM,2 March 2026 9:10 AM,10 mins,7.00,heat,tin\n"
)


class Right(NamedTuple):
    questions: list[str] | None = None  # as students read them, with the kind unless it is written
    answers: list[tuple] | None = None  # the student, the text and the mark
    totals: list[tuple] | None = None  # each student's points, and what they are out of
    says: str = ""
    lms_maximum: int | None = None
    language: str = "en"
    before: str = ""  # a file that was imported earlier
    choose: dict = {}


FILES = {
    "canvas-question-group.csv": Right(totals=[(0, 10)] * 3, lms_maximum=10, choose={"marks": "all"}),
    "random-questions.csv": Right(totals=[(1, 1)] * 3, says="served different questions"),
    "moodle-shuffled-choices.csv": Right(
        ["choice: Which is a metal?", "Why does ice float?"], lms_maximum=10
    ),
    "../moodle5/responses-full.csv": Right(
        [
            "Explain OSMOSIS & why a cell swells in pure water.",
            "Which organelle makes most ATP?",
            "What is the pH of human blood?",
            "choice: Which base is found only in RNA?",
        ],
        lms_maximum=10,
    ),
    "canvas-quiz-and-bank.zip": Right(["Why does ice float?", "Why does tin sink?"], says="Spare"),
    "google-zero-point-field.csv": Right(totals=[(2, 2)], says="counts for no one"),
    "../canvas_new_quizzes_student_analysis.csv": Right(totals=[(3, 4), (1, 4)], lms_maximum=4),
    "student-response-header.csv": Right(
        answers=[("Ann", "It is cold", 1), ("Bob", "Lower density", 5), ("Cy", "Air", 2)]
    ),
    "moodle-grades-report.csv": Right(
        answers=[("Test Pupil1", "heat", 3), ("Test Pupil1", "tin", 4)],
        totals=[(7, 10)],
        says="Grades report",
        lms_maximum=10,
        before=RESPONSES,
    ),
    "moodle-indonesian-keadaan.csv": Right(
        ["Mengapa es mengapung?"], [("Uji Satu", "Lebih ringan.", None)], [(None, 10)], "not finished", 10
    ),
    "microsoft-name1.csv": Right(["Why does ice float?"], [("Test Pupil", "Less dense.", 2)]),
    "moodle-first-try.csv": Right(
        answers=[("Test Pupil1", "argon", None), ("Test Pupil2", "neon", None)],
        says="last try",
        lms_maximum=10,
    ),
    "moodle-dash.csv": Right(answers=[("Ann Lee", "-", None), ("Bo Lind", "+", None)], says="so check"),
    "namesakes.csv": Right(
        answers=[
            ("Bo Lind", "Mirror", None),
            ("Wei Zhang", "It reflects sunlight.", None),
            ("Wei Zhang (2)", "It is hot gas.", None),
        ],
        says="Rows with the same name are",
    ),
    "percent.xlsx": Right(answers=[("#001", "50%", None)]),
    "cp1251.csv": Right(["Почему светит Луна?"], says="not in UTF-8", language="ru"),
    "markdown-moodle.xml": Right(["exact: What is 2*3*4? And what does __init__ do?"]),
    "moodle-auto-format.xml": Right(["What is printed?\nx = 1\nprint(x)"]),
    "moodle-ordered-list.xml": Right(["Explain step 2.\n1. Heat it.\n2. Cool it.\nH₂O, 10ⁿ⁺¹"]),
    "moodle-multilang.xml": Right(["Pourquoi ?"], language="fr"),
    "moodle-hidden.xml": Right(["New wording"], says="hidden in Moodle"),
}
REFUSED = {
    "cp1251.csv": "Save it as “CSV UTF-8”",
    "shared-strings.xlsx": "million characters",
    "canvas-course-no-quiz.imscc": "This course export holds no quiz",
}


def as_read(question):
    text = visible_text(question.text) if "\\" in question.text else question.text
    lines = "\n".join(filter(None, text.splitlines()))
    return f"{question.kind}: {lines}" if question.has_key else lines


@pytest.mark.parametrize("name", FILES)
def test_a_hard_file_gives_its_right_result(cast, preview, name):
    right, content = FILES[name], lms_sample(f"hard/{name}")
    old = list(Assignment.objects.values_list("pk", flat=True))
    cast.course.language = right.language
    cast.course.save()
    if right.before:
        preview(right.before).confirm()
    page = preview(content, "Download.csv")
    assert right.says in page.text and "What do these columns hold?" not in page.text
    assert "is imported" in (page.update(**right.choose) if right.choose else page).confirm().text

    new = Assignment.objects.exclude(pk__in=old)
    answers = Answer.objects.filter(question__assignment__in=new)
    papers = new[0].submissions.order_by("pk")
    found = Right(
        [as_read(each) for each in Question.objects.filter(assignment__in=new).order_by("pk")],
        sorted(answers.values_list("submission__enrolment__name", "text", "mark__points")),
        [(total.points, total.out_of) for total in (total_of(new[0], each.enrolment) for each in papers)],
    )
    for part in ("questions", "answers", "totals"):
        assert getattr(right, part) in (None, getattr(found, part))
    assert new[0].lms_maximum == right.lms_maximum
    assert preview(content, "Download (1).csv").counts == {}


@pytest.mark.parametrize("name", REFUSED)
def test_a_hard_file_is_refused_with_its_cause(cast, instructor, name):
    file = SimpleUploadedFile(name, lms_sample(f"hard/{name}"))
    assert REFUSED[name] in instructor.post(reverse("transfer", args=[cast.course.pk]), {"file": file}).text
