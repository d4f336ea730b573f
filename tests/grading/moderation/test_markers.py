import pytest
from django.urls import reverse

from courses.models import Enrolment
from grading.models import Allocation
from grading.moderation.actions import allocate
from tests.grading.review.marker import add_scored


@pytest.fixture
def answers(question):
    """One answer in each of the sections A, B and C."""
    answers = add_scored(question, "one", "two", "three")
    for answer, section in zip(answers, "ABC", strict=True):
        Enrolment.objects.filter(submissions=answer.submission).update(section=section)
    return answers


def test_a_marker_gets_their_section_and_may_then_help_with_the_rest(cast, question, answers, ines, tariq):
    for _ in range(2):
        ines.post("markers", cast.assignment, marker=cast.assistant.pk, section="B")
    assert Allocation.objects.count() == 1
    assert tariq.open().answer == answers[1]
    assert "Yours: 0 of 1" in tariq.text
    assert "Nothing is left in your share" in tariq.accept().text
    progress = ines.client.get(reverse("markers", args=[cast.assignment.pk])).text
    assert "1 of 1 marked" in progress
    assert "0 of 2 marked" in progress
    assert tariq.post("review_preferences", question, help="on").answer == answers[0]


def test_a_marker_with_no_share_gets_what_is_given_to_no_one(cast, question, answers, ines):
    allocate(cast.assignment, cast.assistant, None, "A")
    assert ines.open().answer == answers[1]
    allocate(cast.assignment, cast.assistant, question, "")
    assert ines.open().answer is None


def test_a_share_is_freed_when_withdrawn_or_when_its_marker_leaves(cast, question, answers, ines):
    allocate(cast.assignment, cast.assistant, question, "")
    assert ines.post("withdraw_allocation", Allocation.objects.get()).open().answer
    allocate(cast.assignment, cast.assistant, question, "")
    Enrolment.objects.filter(pk=cast.assistant.pk).update(dropped_at=cast.assignment.opens_at)
    assert ines.open().answer


def test_only_the_courses_staff_can_be_given_answers(cast, ines):
    for person in (cast.student, cast.other_instructor):
        ines.post("markers", cast.assignment, marker=person.pk)
    assert not Allocation.objects.exists()
