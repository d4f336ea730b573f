"""The table of answers, a whole submission, hidden names, and what the pages cost."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from courses.models import Answer, Course
from grading.marks.student_labels import label_of
from grading.marks.writer import save_marks
from grading.models import Reassessment, Suggestion
from tests.cast import add_answers, add_mark, add_question, new_mark
from tests.grading.review.marker import add_scored, add_suggestion


@pytest.fixture
def table(cast, ines):
    def texts(**query):
        response = ines.client.get(reverse("answers", args=[cast.question.pk]), query)
        return [row.answer.text for row, _ in response.context["rows"]]

    return texts


def test_the_table_sorts_filters_and_searches(question, table):
    beta, alpha, gamma, _ = add_answers(question, ["beta (x+1)", "Alpha", "gamma ÉTÉ", ""])
    add_suggestion(beta, 0.9, priority=0.4, flags="hedge")
    add_suggestion(alpha, 1, unaided_credit=0.1, priority=0.5)
    add_suggestion(gamma, None)
    add_mark(alpha, 2, comment="Splendid")
    assert table() == [alpha.text, beta.text, gamma.text, ""]
    assert table(sort="-suggestion")[:2] == [beta.text, alpha.text]
    assert table(sort="-answer") == [gamma.text, beta.text, alpha.text, ""]
    assert table(sort="-mark")[0] == alpha.text
    assert table(show="unmarked") == [beta.text, gamma.text]
    assert [table(show=name) for name in ("flagged", "failed", "blank")] == [[beta.text], [gamma.text], [""]]
    assert [table(q=words) for words in ("été", "a (x+", "splendid")] == [
        [gamma.text],
        [beta.text],
        [alpha.text],
    ]


def test_a_bad_query_shows_the_whole_table(cast, table):
    for query in ({"q": "x" * 999}, {"show": "?"}, {"sort": "--"}, {"page": "9" * 30}):
        assert table(**query) == [cast.answer.text]


def test_order_and_filters_tell_a_blind_marker_nothing(question, ines, table):
    first, second = add_scored(question, "one", "two")
    Suggestion.objects.filter(answer=second).update(credit=0, unaided_credit=0, flags="hedge")
    ines.post("review_preferences", question, blind="true")
    assert (table(sort="suggestion"), table(show="flagged")) == ([first.text, second.text], [])


def test_names_are_neither_sent_nor_searched_nor_sorted_until_they_are_shown(cast, ines, table):
    add_answers(cast.question, ["By a pupil"])
    pages = [("review", cast.question), ("answers", cast.question), ("submission", cast.submission)]

    def shown():
        return [ines.client.get(reverse(route, args=[subject.pk])).text for route, subject in pages]

    pseudonym = label_of(cast.submission, cast.course)
    assert all(pseudonym in text and "Sam" not in text for text in shown())
    assert (table(q="sam"), table(sort="student")[0]) == ([], cast.answer.text)
    Course.objects.update(hide_names=False)
    assert all("Sam" in text for text in shown())
    assert (table(q="sam"), table(sort="student")[0]) == ([cast.answer.text], "By a pupil")


def test_a_submission_shows_every_question_and_every_version(cast, tariq):
    add_question(cast.assignment, "Why is ice cold?", "It takes heat.")
    add_mark(cast.answer, 0.5)
    Answer.objects.update(is_current=False)
    cast.submission.answers.create(
        question=cast.question, text="It boils.", version=2, handed_in_at=cast.answer.handed_in_at
    )
    text = tariq.client.get(reverse("submission", args=[cast.submission.pk])).text
    for shown in (
        "It boils.",
        "Unmarked",
        "1 earlier version",
        cast.answer.text,
        "0.5 / 2",
        "ice cold",
        "No answer",
    ):
        assert shown in text
    assert "This is an earlier version" in tariq.open(cast.answer).text


def test_no_query_count_grows_with_the_class(cast, question, ines):
    routes = [("answers", question), ("submission", cast.submission), ("markers", cast.assignment)]
    routes += [("accept_again", question), ("rubric", question)]

    def counts(size):
        add_scored(question, *(f"wording {size} {n % 5}" for n in range(size)), group=size, revision=2)
        add_scored(question, *(f"other {size} {n}" for n in range(size)), risk=0.5)  # so the queue goes on
        Suggestion.objects.filter(group=None).update(priority=0)
        done = add_scored(question, *(f"done {size} {n}" for n in range(size)), revision=2)
        save_marks([new_mark(answer, 0, kind="accepted", revision=1) for answer in done], None)
        Reassessment.objects.bulk_create(Reassessment(answer=one, revision=2, credit=1) for one in done)
        ines.open(question.answers.filter(suggestion__group=size).first())
        jobs = [ines.accept, *(lambda r=r, s=s: ines.client.get(reverse(r, args=[s.pk])) for r, s in routes)]
        found = []
        for job in jobs:
            with CaptureQueriesContext(connection) as queries:
                job()
            found.append(len(queries))
        return found

    question.revision = 2
    question.save()
    counts(5)  # the first visit to a page does a little more
    for small, large in zip(counts(10), counts(40), strict=True):
        assert large <= small


def test_an_answers_page_lights_the_review_tab_and_tells_of_its_own_questions_scoring(cast, question, ines):
    [answer] = add_scored(question, "one")
    add_answers(add_question(cast.assignment, "Why?", "Because."), ["Unscored"])
    assert 'aria-current="page">Review<' in ines.open(answer).text
    assert "waiting for its suggestion" not in ines.text
    add_answers(question, ["Unscored too"])
    assert "1 answer is waiting for its suggestion" in ines.open(answer).text
