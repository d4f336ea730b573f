import re
from datetime import timedelta
from decimal import Decimal

import pytest
from django.urls import reverse
from django.utils import timezone

from courses.models import Answer, Assignment, Enrolment, Question
from grading.marks.rescaling import rescale_marks
from grading.models import Mark, MarkKind, Regrade
from grading.results.actions.regrades import ask
from grading.results.actions.release import withdraw
from tests.cast import add_answer, add_mark
from tests.grading.results.rows import add_regrade, add_scored, add_suggestions, points_of, release_marked


@pytest.fixture
def post_reason(cast, client_of):
    url = reverse("ask_regrade", args=[cast.answer.pk])
    return lambda reason="Look again.", who=cast.student: client_of(who).post(url, {"reason": reason})


@pytest.fixture
def desk(cast, client_of):
    """Opens a request's page as the assistant, and gives a function that posts from it."""

    def open_page(regrade, route="regrade"):
        client, ids = client_of(cast.assistant), [cast.assignment.pk, regrade.pk]
        seen = client.get(reverse("regrade", args=ids)).context["seen"]
        return lambda **data: client.post(reverse(route, args=ids), {"seen": seen, **data}, follow=True)

    return open_page


def test_a_student_asks_once_for_their_own_answer(cast, post_reason):
    release_marked(cast)
    assert post_reason(who=cast.classmate).status_code == 404
    assert "errorlist" in post_reason("a\0b").text and "errorlist" in post_reason("a" * 2001).text
    assert post_reason().status_code == 302
    assert "can no longer" in post_reason().text
    assert Regrade.objects.get().points_before == 1


def test_a_request_after_the_window_is_refused_and_its_text_kept(cast, post_reason):
    release_marked(cast)
    Assignment.objects.update(regrades_until=timezone.now() - timedelta(seconds=1))
    assert "My long reason" in post_reason("My long reason").text
    assert not Regrade.objects.exists()


def test_asking_reveals_no_mark_that_is_not_released(cast, post_reason):
    release_marked(cast, 1.25, comment="Private")
    withdraw(cast.assignment)
    page = post_reason().text
    assert "1.25" not in page and "Private" not in page and not Regrade.objects.exists()


def test_declining_keeps_the_points_and_records_that_a_person_read_it(cast, desk):
    release_marked(cast, kind=MarkKind.BULK)
    ask(cast.answer, "Look again.")
    post = desk(Regrade.objects.get())
    assert "Declining leaves the mark" in post(decline="", points="2").text
    page = post(decline="", points="1", reply="It does not name the process.").text
    assert "Declined" in page and "Sam" not in page
    assert Mark.objects.values_list("points", "kind").get() == (1, MarkKind.TYPED)


def test_a_decision_on_a_mark_that_has_changed_is_refused(cast, desk):
    post = desk(add_regrade(cast))
    assert "change the points" in post(uphold="", points="1").text
    add_mark(cast.answer, 0.5)
    page = post(uphold="", points="2", reply="Quite right.").text
    assert "Someone changed this mark" in page and "Quite right." in page
    assert points_of([cast.answer]) == [0.5] and Regrade.objects.get().is_open


def test_an_upheld_change_is_offered_to_equal_answers_and_given_to_those_chosen(cast, desk):
    regrade = add_regrade(cast)
    same = add_answer(cast.question, cast.classmate, cast.answer.text)
    add_suggestions([cast.answer, same])
    higher, different = add_scored(cast.question, [cast.answer.text, "It turns into ice."])
    for answer, points in [(same, 1), (higher, 2), (different, 1)]:
        add_mark(answer, points)
    ask(same, "Me too.")
    page = desk(regrade)(uphold="", points="1,5", comment="Vapour will do.").text
    assert 'value="1.00" checked' in page and 'value="2.00">' in page
    assert points_of([cast.answer, same]) == [1.5, 1]
    desk(regrade, "extend_regrade")(had="1.00")
    assert points_of([same, higher, different]) == [1.5, 2, 1]
    assert Mark.objects.get(pk=same.pk).is_copy
    assert set(Regrade.objects.values_list("status", flat=True)) == {"upheld"}


def test_a_dropped_students_request_leaves_the_list_and_the_home_page_alike(cast, client_of):
    add_regrade(cast)
    client, url = client_of(cast.instructor), reverse("regrades", args=[cast.assignment.pk])
    assert url in client.get(reverse("home")).text
    Enrolment.objects.filter(pk=cast.student.pk).update(dropped_at=timezone.now())
    assert url not in client.get(reverse("home")).text and not client.get(url).context["rows"]


def test_a_request_follows_a_change_of_the_questions_points(cast, desk):
    regrade = add_regrade(cast)
    Question.objects.update(points=4)
    rescale_marks(Question.objects.get(), Decimal(2), "scale", None)
    assert "change the points" in desk(regrade)(uphold="", points="2").text


@pytest.fixture
def deducted(cast):
    """A request about a mark of 0.5 that carries two saved comments and a personal one."""
    saved = [
        cast.question.rubric_items.create(text="Say where.", points=-Decimal("0.5")),
        cast.question.rubric_items.create(text="Say why.", points=-1),
    ]
    regrade = add_regrade(cast)
    add_mark(cast.answer, 2, comment="See me, Sam.", saved=saved)
    return regrade, *saved


def test_upholding_keeps_the_saved_comments_that_are_not_removed(cast, desk, deducted):
    regrade, where, why = deducted
    desk(regrade)(uphold="", points="1.5", comment="Fair enough.", shown=why.pk)
    assert Mark.objects.values_list("points", "comment").get() == (1.5, "Say where.\nFair enough.")
    assert Mark.objects.get().ticks.ticked == {where.pk}


def test_declining_keeps_the_edited_comment(cast, desk, deducted, client_of):
    desk(deducted[0])(decline="", points="0.5", comment="Vapour alone is not enough.")
    page = client_of(cast.student).get(reverse("results", args=[cast.assignment.pk])).text
    assert all(text in page for text in ("Say where.", "Say why.", "Vapour alone is not enough.", "0.5 / 2"))


def test_declining_with_no_edit_leaves_the_mark_untouched(cast, desk, deducted):
    before = Mark.objects.values().get()
    desk(deducted[0])(decline="", points="0.5", comment="See me, Sam.")
    assert Mark.objects.values().get() == before and not Regrade.objects.get().is_open


@pytest.mark.parametrize(("typed", "ending"), [("", "Neat, Cleo."), ("Marked again.", "Marked again.")])
def test_the_same_change_never_carries_one_students_comment_to_another(cast, desk, deducted, typed, ending):
    regrade, _, why = deducted
    same = add_answer(cast.question, cast.classmate, cast.answer.text)
    add_mark(same, 0.5, comment="Neat, Cleo.")
    desk(regrade)(uphold="", points="1.5", comment="Sorry about your illness, Sam.", shown=why.pk)
    desk(regrade, "extend_regrade")(had="0.50", comment=typed)
    assert Mark.objects.values_list("points", "comment").get(pk=same.pk) == (1.5, f"Say where.\n{ending}")


def test_a_request_about_an_answer_that_was_replaced_cannot_be_decided(cast, desk, client_of):
    regrade = add_regrade(cast)
    older_tab = desk(regrade)
    Answer.objects.update(is_current=False)
    refused = older_tab(uphold="", points=2, reply="My long reply").text
    assert "has a newer answer" in refused and "My long reply" in refused
    assert Regrade.objects.get().is_open and points_of([cast.answer]) == [1]
    page = client_of(cast.assistant).get(reverse("regrade", args=[cast.assignment.pk, regrade.pk])).text
    assert "has a newer answer" in page and "Uphold" not in page


def test_an_upheld_change_reaches_only_the_spellings_that_were_shown_and_chosen(cast, desk):
    regrade = add_regrade(cast)
    add_suggestions([cast.answer])
    shown, left_out = add_scored(cast.question, [cast.answer.text.lower(), cast.answer.text.rstrip(".")])
    add_mark(shown, 1)
    add_mark(left_out, 0)
    page = desk(regrade)(uphold="", points="2").text
    assert '<mark class="differs">it</mark>' in page and '<mark class="differs">.</mark>' in page
    [late] = add_scored(cast.question, [cast.answer.text.replace("vapour", "Vapour")])
    add_mark(late, 1)
    desk(regrade, "extend_regrade")(had=re.findall(r'name="had" value="([^"]*)" checked', page))
    assert points_of([shown, left_out, late]) == [2, 0, 1]
