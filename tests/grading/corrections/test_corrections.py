import re
from decimal import Decimal

import pytest
from django.db import transaction
from django.urls import reverse

from courses.models import Question
from courses.signals import points_changed
from grading.corrections.actions import accept_again, make_reference
from grading.finishing.actions.accepting import undo_acceptances
from grading.models import Acceptance, Mark, Reassessment
from tests.cast import add_answers, add_mark
from tests.grading.marks.pages import edit_item
from tests.grading.results.rows import add_acceptance
from tests.grading.review.marker import add_scored, points_of


@pytest.mark.parametrize("outcome", ["void", "full"])
def test_a_faulty_question_leaves_the_queue_and_keeps_its_marks(question, ines, outcome):
    answers = add_scored(question, "one", "two")
    ines.open().accept().post("marking_settings", question, outcome=outcome)
    assert "needs no marking" in ines.open().text
    ines.post("marking_settings", question, outcome="marked")
    assert ines.open().answer == answers[1]
    assert points_of(*answers) == [1.5, None]
    assert Question.objects.get().revision == 1


def test_one_kind_of_flag_can_be_switched_off_and_on(question, ines):
    [answer] = add_scored(question, "one", flags="negation number")
    ines.post("mute_flag", answer, flag="number")
    assert "A negation differs" in ines.text
    assert "A number or unit differs" not in ines.text
    assert Question.objects.values_list("muted_flags", "revision").get() == (["number"], 1)
    assert "A number or unit differs" in ines.post("marking_settings", question, outcome="marked").open().text


def test_an_answer_becomes_a_reference_once_and_no_mark_changes(question, ines):
    [answer] = add_scored(question, "It boils")
    add_mark(answer, 2)
    for percent in ("50", "101", "0"):
        ines.post("make_reference", answer, percent=percent)
    assert list(question.references.values_list("percent", "source")) == [(100, None), (0, answer.pk)]
    assert (Question.objects.get().revision, points_of(answer)) == (3, [2])


def test_accepted_marks_whose_suggestion_changed_are_listed_and_accepted_again(question, ines, tariq):
    answers = changed, same, _typed, remarked = add_scored(question, "changed", "same", "typed", "remarked")
    ines.open().accept(comment="Kept").accept().press(points="1.5").accept()

    def listed():
        text = ines.client.get(reverse("accept_again", args=[question.pk])).text
        return re.findall(r'name="changes" value="(.*?)"', text)

    Question.objects.update(revision=2)
    for answer in answers:
        Reassessment.objects.create(answer=answer, revision=2, credit=0.75 if answer == same else 0.25)
    assert len(tokens := listed()) == 2
    tariq.open(remarked).press(points="2")
    Reassessment.objects.update(credit=0.5)
    assert "1 mark was updated" in ines.post("accept_again", question, changes=[*tokens, "junk"]).text
    assert points_of(*answers) == [0.5, 1.5, 1.5, 2]
    assert Mark.objects.values_list("comment", "kind", "seen_credit").get(answer=changed) == (
        "Kept",
        "accepted",
        0.25,
    )


def test_a_changed_suggestion_that_is_now_flagged_is_not_ticked(question, ines):
    [answer] = add_scored(question, "one")
    ines.open().accept()
    Question.objects.update(revision=2)
    Reassessment.objects.create(answer=answer, revision=2, credit=0, is_flagged=True)
    page = ines.client.get(reverse("accept_again", args=[question.pk])).text
    assert "Flagged" in page and 'name="changes"' in page and " checked" not in page


def test_bulk_marks_that_were_accepted_again_are_still_undone_with_the_rest(cast, question):
    answers, user = add_scored(question, "one", "two"), cast.instructor.user
    add_acceptance(answers, 1.5)
    Question.objects.update(revision=2)
    accept_again(question, {answers[0].pk: (str(Acceptance.objects.get().decision), 0.25)}, user)
    assert points_of(*answers) == [0.5, 1.5]
    undo_acceptances(cast.assignment, Acceptance.objects.all(), user)
    assert points_of(*answers) == [None, None]


@transaction.atomic
def change_points(question, points, policy, user):
    old_points, question.points = question.points, Decimal(points)
    question.save()
    points_changed.send(Question, question=question, old_points=old_points, policy=policy, user=user)


@pytest.mark.parametrize(
    ("policy", "expected"), [("scale", [1, 0.25]), ("keep", [1, 0.5]), ("remove", [None, None])]
)
def test_marks_follow_a_change_of_points_as_asked(cast, question, policy, expected):
    answers = add_scored(question, "one", "two")
    add_mark(answers[0], 2, cast.assistant.user)
    add_mark(answers[1], 0.5, cast.assistant.user)
    change_points(question, 1, policy, cast.instructor.user)
    assert points_of(*answers) == expected
    assert not Mark.objects.exclude(out_of=1, marker=cast.assistant.user).exists()
    change = answers[0].mark_changes.last()
    assert (change.cause, change.changed_by, change.points) == ("points", cast.instructor.user, expected[0])


def test_deductions_scale_with_the_points(question, ines):
    comment = question.rubric_items.create(text="Say where.", points=-Decimal("0.5"))
    [answer] = add_scored(question, "one")
    ines.open().press(saved=[comment.pk])
    change_points(question, 10, "scale", None)
    assert (points_of(answer), question.rubric_items.get().deduction) == ([7.5], 2.5)
    edit_item(ines, comment, points="-1")
    assert points_of(answer) == [9]


def test_a_wrong_reference_may_differ_from_a_right_one_only_in_its_case(cast):
    cast.question.references.update(text="Polish")
    [answer] = add_answers(cast.question, ["polish"])
    make_reference(answer, 0)
    assert set(cast.question.references.values_list("text", "percent")) == {("Polish", 100), ("polish", 0)}
