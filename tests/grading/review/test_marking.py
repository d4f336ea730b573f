from decimal import Decimal

import pytest
from django.urls import reverse

from courses.models import Question
from grading.models import Mark, Suggestion
from tests.cast import add_answers, add_mark
from tests.grading.results.rows import open_sample
from tests.grading.review.marker import add_scored, add_suggestion, points_of


def test_an_answer_stands_beside_the_reference_with_its_suggestion(question, ines):
    add_scored(question, "The <b>water</b> evaporated")
    ines.open()
    assert "water</mark>&lt;/b&gt; <mark>evaporated</mark>" in ines.text
    assert "The <mark>water</mark> <mark>evaporates</mark> into the air." in ines.text
    for shown in (
        "Accept 1.5",
        "About 1 in 10 suggestions like this are off.",
        "Word match (STS): 0.61 of 1",
    ):
        assert shown in ines.text


def test_the_level_is_not_calibrated_until_someone_has_read_and_marked(question, ines):
    *_, unread = add_scored(question, "one", "two", "three")
    add_mark(unread, 2, kind="bulk")
    assert "Not yet calibrated to this instructor" in ines.open().text
    assert "Not yet calibrated" not in ines.accept().text


def test_a_scoring_failure_needs_review_and_cannot_be_accepted(question, ines):
    [answer] = add_scored(question, "one", credit=None)
    assert "Needs review" in ines.open().text
    assert 'name="accept"' not in ines.text
    ines.accept()
    assert points_of(answer) == [None]


def test_accepting_gives_the_suggestion_that_was_seen(cast, question, ines):
    add_scored(question, "one", credit=0.8)
    ines.open()
    Suggestion.objects.update(credit=0.1, unaided_credit=0.1)
    ines.accept(comment="Good")
    mark = Mark.objects.get()
    assert (mark.points, mark.kind, mark.comment) == (1.5, "accepted", "Good")
    assert (mark.seen_credit, mark.seen_method, mark.is_blind) == (0.8, "adaptive", False)
    assert mark.marker == cast.instructor.user


@pytest.mark.parametrize("fields", [{"points": "0,5"}, {"points": ".5"}, {"give": "0.5", "points": "junk"}])
def test_points_override_the_suggestion(question, tariq, fields):
    add_scored(question, "one")
    tariq.open().press(**fields)
    assert Mark.objects.values_list("points", "kind").get() == (0.5, "typed")


def test_bad_input_stays_on_the_answer_and_keeps_the_comment(question, ines):
    first, _ = add_scored(question, "one", "two")
    ines.open()
    wrong = [{"points": bad} for bad in ("", "2.5", "-1", "NaN", "1e999", "0.001", "\0")]
    for fields in [*wrong, {"points": "1", "seen": "x"}, {"points": "1", "saved": ["9" * 30]}]:
        assert ines.press(comment="My long comment", **fields).answer == first
        assert "My long comment" in ines.text
        assert "errorlist" in ines.text or 'role="alert"' in ines.text
    assert "errorlist" in ines.press(points="1", comment="x" * 10_001).text
    assert not Mark.objects.exists()


def test_a_mark_out_of_points_that_have_changed_is_asked_for_again(question, ines):
    [answer] = add_scored(question, "one")
    ines.open()
    Question.objects.update(points=10)
    assert "points have changed" in ines.accept().text
    ines.accept()
    assert points_of(answer) == [7.5]


def test_a_blind_marker_is_sent_no_suggestion(question, ines):
    add_scored(question, "water", "two", flags="negation")
    ines.post("review_preferences", question, blind="true")
    table = ines.client.get(reverse("answers", args=[question.pk])).text
    for text in (ines.text, table):
        assert not any(hint in text for hint in ("0.61", "negation", "<mark>", "like this", "Accept 1.5"))
    ines.press(points="1")
    assert Mark.objects.values_list("is_blind", "seen_credit").get() == (True, None)


def test_a_suggestion_once_seen_cannot_be_unseen(question, ines):
    add_scored(question, "one")
    ines.open().post("review_preferences", question, blind="true").press(points="1")
    assert not Mark.objects.get().is_blind


def test_a_blind_mark_stays_blind_when_a_comment_is_added_but_not_when_its_points_change(question, ines):
    [answer] = add_scored(question, "one")
    ines.post("review_preferences", question, blind="true").press(points="1")
    ines.post("review_preferences", question, blind="false").open(answer).press(points="1", comment="Thin")
    assert Mark.objects.values_list("is_blind", "comment").get() == (True, "Thin")
    ines.open(answer).press(points="1.5")
    assert not Mark.objects.get().is_blind


def test_the_suggestion_of_a_sampled_answer_shows_nowhere(cast, question, ines):
    sampled, equal = add_scored(question, "one", "One.")
    open_sample([sampled])
    pages = [("answer", sampled), ("answer", equal), ("answers", question), ("submission", equal.submission)]
    for route, subject in pages:
        text = ines.client.get(reverse(route, args=[subject.pk])).text
        assert not any(
            hint in text for hint in ("0.61", '"number">1.5<', "<strong>1.5", "1.5 / 2", "Accept 1.5")
        )


def test_beside_a_mark_stands_the_suggestion_made_without_it(question, ines):
    [answer] = add_answers(question, ["one"])
    add_mark(answer, 2)
    add_suggestion(answer, 1, unaided_credit=0.25)
    assert "Accept 0.5" in ines.open(answer).text


def test_marking_returns_to_the_page_it_came_from_but_never_to_another_site(question, ines):
    [answer] = add_scored(question, "one")
    seen = ines.client.get(url := reverse("answer", args=[answer.pk])).context["review_page"].token
    for target, reached in [
        ("/submissions/1/", "/submissions/1/"),
        ("//example.org/", f"/questions/{question.pk}/review/"),
    ]:
        assert ines.client.post(f"{url}?next={target}", {"seen": seen, "points": "1"}).url == reached


def test_the_steps_end_at_full_points(question, ines):
    Question.objects.update(points=Decimal("2.5"), step="whole")
    add_scored(question, "one")
    assert ines.client.get(reverse("review", args=[question.pk])).context["review_page"].steps == [
        0,
        1,
        2,
        2.5,
    ]
