import re
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse
from django.utils import timezone

from courses.assignments.actions.copies import copy_assignment, copy_course
from courses.models import Answer, Assignment, Category, Question
from grading.marks.content import IMPORTED, MarkContent
from grading.marks.writer import save_first_marks, undo
from tests.cast import add_answer, add_answers, add_mark, add_question


@pytest.fixture
def gradebook(cast, client_of):
    client = client_of(cast.instructor)

    def rows(**query):
        page = BeautifulSoup(
            client.get(reverse("gradebook", args=[cast.course.pk]), query).text, "html.parser"
        )
        return [
            [" ".join(cell.text.split()) for cell in row.select("th, td")] for row in page.select("tr")[1:]
        ]

    return rows


@pytest.fixture
def save(cast, client_of):
    client, url = client_of(cast.instructor), reverse("grade_categories", args=[cast.course.pk])
    return lambda data: client.post(url, {"name-new": ""} | data)


def test_sorting_and_means_are_of_the_whole_class(cast, gradebook):
    answers = add_answers(cast.question, ["Heat."] * 60)
    marks = [(each.pk, MarkContent(2 if each is answers[-1] else 1)) for each in answers]
    save_first_marks({cast.question: marks}, IMPORTED, cast.instructor.user)
    best = answers[-1].submission.enrolment.name
    for column in ("total", f"assignment-{cast.assignment.pk}"):
        means, first, *_ = gradebook(sort=f"-{column}")
        assert means == ["Class mean", "50.83%", "50.83%"] and first[:2] == [best, "2 100%"]
        assert [row[0] for row in gradebook(sort=column, page=2)[-3:]] == [best, "Cleo", "Sam"]
    assert gradebook(sort="-name")[1][0] == "Sam" and gradebook(sort="nonsense")[1][0] == "Cleo"
    assert gradebook(q=" CLÉO", page="x") == [means, ["Cleo", "Not in yet", "–"]]


def test_the_gradebook_follows_every_change_to_what_it_remembers(cast, gradebook):
    def sam():
        return gradebook(q="sam")[1][1]

    assert sam() == "Unmarked"
    save_first_marks({cast.question: [(cast.answer.pk, MarkContent(1))]}, IMPORTED, cast.instructor.user)
    assert sam() == "1 50%"
    first = cast.answer.mark_changes.get().decision
    second = add_mark(cast.answer, 2).decision
    assert sam() == "2 100%"
    undo(second, None)
    assert sam() == "1 50%"
    undo(first, None)
    assert sam() == "Unmarked"
    Question.objects.update(outcome="full")
    assert sam() == "2 100%"
    Question.objects.update(outcome="marked")
    Answer.objects.update(is_current=False)
    Answer.objects.create(
        submission=cast.submission, question=cast.question, version=2, handed_in_at=timezone.now()
    )
    assert sam() == "0 0%"


def test_an_unreleased_mark_changes_nothing_that_a_student_sees(cast, client_of, gradebook):
    quizzes = cast.course.categories.create(name="Quizzes", weight=100, drop_lowest=1)
    Assignment.objects.update(category=quizzes, released_at=timezone.now())
    add_mark(cast.answer, 1)
    client = client_of(cast.student)

    def own_page():
        text = client.get(reverse("own_course_grade", args=[cast.course.pk])).text
        return re.search("<main.*</main>", text, re.S)[0]

    before = own_page()
    later = cast.course.assignments.create(
        title="Ice", category=quizzes, opens_at=timezone.now() - timedelta(1)
    )
    add_mark(add_answer(add_question(later, "Why?", "Cold."), cast.student, "Cold."), 2)
    assert own_page() == before and "50%" in before
    assert gradebook(q="sam")[1] == ["Sam", "1 50% Not counted", "2 100%", "100%", "100% Student sees 50%"]
    Assignment.objects.update(released_at=timezone.now())
    assert gradebook(q="sam")[1][-1] == "100%" and "Not counted" in own_page()


def test_categories_are_added_refused_and_removed(cast, save, client_of):
    placing = f"category-{cast.assignment.pk}"
    assert "Give the new category a name." in save({placing: "new"}).text
    save({"name-new": "Quizzes", "weight-new": "62,5", "drop_lowest-new": "1", placing: "new"})
    quizzes = Assignment.objects.get().category
    assert (quizzes.name, quizzes.weight, quizzes.drop_lowest) == ("Quizzes", 62.5, 1)
    # These come from a page that was loaded before that category was made.
    assert "add up to 102.5" in save({"name-new": "Exam", "weight-new": "40"}).text
    assert "the same name" in save({"name-new": "quizzes", "weight-new": "1"}).text
    save({"name-new": "Exam", "weight-new": "37.5"})
    assert Category.objects.count() == 2 and Assignment.objects.get().category == quizzes
    row = {f"name-{quizzes.pk}": "Quizzes", f"weight-{quizzes.pk}": "62.5", placing: ""}
    save(row)
    assert (
        "count for nothing"
        in client_of(cast.instructor).get(reverse("gradebook", args=[cast.course.pk])).text
    )
    save(row | {f"remove-{quizzes.pk}": "on", placing: str(quizzes.pk)})
    assert Category.objects.get().name == "Exam" and Assignment.objects.get().category is None


def test_another_courses_category_cannot_be_chosen(cast, save):
    other = cast.other_instructor.course.categories.create(name="Theirs", weight=1)
    assert save({f"category-{cast.assignment.pk}": str(other.pk)}).context["form"].errors


def test_categories_copy_with_a_course_and_no_copy_points_into_another(cast):
    Assignment.objects.update(category=cast.course.categories.create(name="Labs", weight=30, drop_lowest=2))
    source = Assignment.objects.get()
    copy = copy_course(cast.course, "Science", "Spring", cast.instructor)
    category = copy.assignments.get().category
    assert (category.course, category.name, category.weight, category.drop_lowest) == (copy, "Labs", 30, 2)
    assert copy_assignment(source, cast.course, "Again").category == source.category
    assert copy_assignment(source, cast.other_instructor.course, "There").category is None
