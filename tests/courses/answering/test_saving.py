import pytest
from django.contrib.auth import SESSION_KEY
from django.test import Client
from django.urls import reverse

from courses.models import Answer, Draft, LateText, Submission
from courses.models.assignments import MAX_TEXT
from tests.cast import PASSWORD, add_question
from tests.courses.answering.tabs import ago, change, texts


def test_a_saved_draft_comes_back_and_is_no_answer(cast, tab):
    tab.save("It <b>rises</b>\r\nas vapour.  ")
    assert "It &lt;b&gt;rises&lt;/b&gt;\nas vapour.</textarea>" in tab.visit().text
    assert not texts(Answer, cast.classmate)


def test_looking_starts_nothing(cast, tab):
    tab.visit()
    assert not Submission.objects.filter(enrolment=cast.classmate).exists()


def test_a_stale_tab_is_refused_and_shown_the_newer_text(cast, tab, new_tab):
    tab.save("first")
    stale = new_tab()
    stale.bases = dict(tab.bases)
    tab.save("second")
    reply = stale.hand_in("first, edited")
    assert reply["conflicts"] == {str(cast.question.pk): {"text": "second", "version": 2}}
    assert not reply["handed_in"]
    assert texts(Draft, cast.classmate) == ["second"]


@pytest.mark.parametrize(("button", "kept"), [("keep", "mine"), ("drop", "theirs")])
def test_without_javascript_both_texts_are_shown_and_one_is_chosen(cast, tab, new_tab, button, kept):
    new_tab().save("theirs")
    page = tab.submit("mine").text
    assert "mine</textarea>" in page
    assert "theirs</blockquote>" in page
    tab.submit("mine", **{f"{button}-{cast.question.pk}": 1})
    assert texts(Draft, cast.classmate) == [kept]


def test_a_delayed_save_never_replaces_the_same_pages_newer_text(cast, tab):
    tab.save("kept")
    delayed = tab.form("kept, and a slip")
    tab.save("kept")
    tab.post(delayed)
    assert texts(Draft, cast.classmate) == ["kept"]


def test_a_lost_reply_causes_no_conflict(cast, tab):
    tab.post(tab.form("one"))
    assert not tab.save("one two")["conflicts"]
    assert texts(Draft, cast.classmate) == ["one two"]


def test_an_over_long_answer_is_refused_and_the_others_are_saved(cast, tab):
    other = add_question(cast.assignment, "And ice?", "It melts.")
    reply = tab.hand_in({cast.question: "x" * (MAX_TEXT + 1), other: "It\0 melts"})
    assert "at most 10000 characters" in reply["errors"][str(cast.question.pk)]
    assert not reply["handed_in"]
    assert texts(Draft, cast.classmate) == ["It melts"]


def test_an_over_long_answer_that_comes_too_late_is_kept_whole(cast, tab):
    change(cast.assignment, due_at=ago(hours=1))
    tab.save("x" * MAX_TEXT + "the end")
    assert texts(LateText, cast.classmate) == ["x" * MAX_TEXT, "the end"]


def test_asking_for_news_only_reads_and_renders_nothing_unless_there_is_some(
    cast, tab, django_assert_max_num_queries
):
    digest = tab.save({})["digest"]
    with django_assert_max_num_queries(6) as queries:
        assert not tab.post(tab.form({}, digest=digest)).templates
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert not Submission.objects.filter(enrolment=cast.classmate).exists()
    change(cast.assignment, due_at=ago(days=-3))
    assert "Due" in tab.save({}, digest=digest)["terms"]


def test_a_question_of_another_assignment_is_not_written_to(cast, tab):
    elsewhere = add_question(cast.course.assignments.create(title="Ice"), "And ice?", "It melts.")
    assert tab.save({elsewhere: "It melts"})["saved"] == {}


@pytest.mark.parametrize(
    "fields", [{"page": "made up"}, {"sequence": "9" * 30}, {"text-x": "a"}, {"text-7": "a"}]
)
def test_a_malformed_request_is_refused(tab, fields):
    assert tab.post(tab.form("text") | fields).status_code == 400
    assert not Draft.objects.exists()


def test_a_tab_left_open_cannot_write_as_the_next_user(cast, tab):
    tab.client.force_login(cast.student.user)
    assert tab.post(tab.form("Cleo's text")).status_code == 403
    assert not Draft.objects.exists()


def test_a_page_goes_on_saving_after_signing_in_again(cast, tab):
    tab.client = Client(enforce_csrf_checks=True)
    tab.client.force_login(cast.classmate.user)
    assert tab.save("text")["saved"]


@pytest.mark.parametrize(("who", "is_shown"), [("cleo", True), ("sam", False)])
def test_without_javascript_text_outlives_the_session_for_its_author_alone(cast, tab, who, is_shown):
    tab.client.logout()
    assert "Sign in again" in tab.submit("my long answer").text
    tab.client.post(reverse("account_login"), {"login": who, "password": PASSWORD})
    assert SESSION_KEY in tab.client.session
    assert ("my long answer" in tab.visit().text) == is_shown
    assert Draft.objects.exists() == is_shown


@pytest.mark.parametrize(("opens_at", "status"), [(None, 404), (ago(days=-1), 403)])
def test_nothing_is_seen_or_saved_before_opening(cast, tab, opens_at, status):
    change(cast.assignment, opens_at=opens_at, instructions="Think of puddles.")
    assert "puddle" not in tab.visit().text + tab.visit("receipt").text
    assert tab.post(tab.form("text")).status_code == status


def test_a_save_takes_few_queries_and_renders_nothing(tab, django_assert_max_num_queries):
    tab.save("one")
    with django_assert_max_num_queries(10):
        assert not tab.post(tab.form("two")).templates
