import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from courses.models import Question
from grading.models import Reassessment
from tests.cast import add_mark
from tests.grading.review.marker import add_scored, points_of


def correct(answers, credit=0.25):
    """The question changes, and the scorer now gives these answers another credit."""
    revision = Question.objects.get().revision + 1
    Question.objects.update(revision=revision)
    for answer in answers:
        Reassessment.objects.update_or_create(
            answer=answer, defaults={"revision": revision, "credit": credit}
        )


def boxes(marker):
    page = marker.client.get(reverse("accept_again", args=[marker.question.pk])).text
    return BeautifulSoup(page, "html.parser").select("input[name=changes]")


def ticks(marker):
    return [box.has_attr("checked") for box in boxes(marker)]


def send(marker, tokens, ticked, **button):
    return marker.post("accept_again", marker.question, listed=tokens, changes=ticked, **button)


@pytest.fixture
def answers(question, ines):
    answers = add_scored(question, "a first", "a second")
    ines.open().accept().accept()
    correct(answers)
    return answers


@pytest.mark.parametrize(
    "fields", [{"points": "1.5"}, {"points": "1.5", "comment": "Fine."}, {"accept": "on"}]
)
def test_a_mark_that_was_reviewed_and_saved_again_is_neither_offered_nor_overwritten(answers, ines, fields):
    tokens = [box["value"] for box in boxes(ines)]
    ines.open(answers[0]).press(**fields)
    assert len(boxes(ines)) == 1
    send(ines, tokens, tokens)
    assert points_of(*answers) == [1.5, 0.5]
    correct(answers, 0)
    assert len(boxes(ines)) == 1


def test_an_untick_lasts_until_other_points_are_offered(answers, ines):
    tokens = [box["value"] for box in boxes(ines)]
    send(ines, tokens, tokens[1:])
    assert (points_of(*answers), ticks(ines)) == ([1.5, 0.5], [False])
    correct(answers)
    assert ticks(ines) == [False]
    correct(answers, 1)
    assert ticks(ines) == [True, True]


def test_going_to_review_one_answer_keeps_the_ticks_and_changes_no_mark(answers, ines):
    tokens = [box["value"] for box in boxes(ines)]
    assert send(ines, tokens, tokens[1:], review=answers[1].pk).answer == answers[1]
    assert ticks(ines) == [False, True]
    send(ines, tokens, tokens, review="junk")
    assert (points_of(*answers), ticks(ines)) == ([1.5, 1.5], [True, True])


def test_switching_off_a_flag_removes_it_and_offers_no_change(question, ines, score):
    [answer] = add_scored(question, "The water does not evaporate into the air.")
    score()
    assert "A negation differs" in ines.open().text
    ines.accept().post("mute_flag", answer, flag="negation")
    score()
    assert "Changed suggestions" not in ines.open(answer).text
    assert (
        "No accepted mark would change" in ines.client.get(reverse("accept_again", args=[question.pk])).text
    )
    assert "negation" not in question.answers.get().suggestion.flags


def test_the_median_of_conflicting_equal_marks_is_not_offered(question, ines):
    accepted, high, low = add_scored(question, "one", "One", "one.")
    add_mark(accepted, 1.5, kind="accepted")
    add_mark(high, 2)
    correct([accepted], 0.5)
    assert len(boxes(ines)) == 1
    add_mark(low, 0)
    assert not boxes(ines)


@pytest.mark.parametrize(
    ("text", "percent", "told"),
    [
        ("The water evaporates into the air.", 50, "with 100% credit. Nothing was changed."),
        ("the water evaporates into the air", 100, "now a ref"),
    ],
)
def test_making_a_reference_leaves_the_instructors_own_as_it_is(question, ines, text, percent, told):
    [answer] = add_scored(question, text)
    assert told in ines.post("make_reference", answer, percent=percent).text
    assert list(question.references.values_list("percent", "source")) == [(100, None)]
    assert Question.objects.get().revision == 1
