from decimal import Decimal

import pytest
from django.urls import reverse

from courses.models import Question, Role
from grading.administration.personal_data import erase, export
from grading.marks.rescaling import rescale_marks
from grading.models import CalibrationAnswer, CalibrationMark, Mark, MarkChange, ScoringRequest, Verdict
from tests.cast import add_answers, add_item, add_mark, add_question, add_ticked_mark, enrol
from tests.grading.marks.pages import edit_item


def pick(client, cast, ids):
    return client.post(reverse("pick_calibration", args=[cast.assignment.pk]), {"answer": ids}, follow=True)


@pytest.fixture
def practice(cast, ines):
    """The address of an answer in the set."""
    item = add_item(cast.question, "Names evaporation.", 2)
    add_ticked_mark(cast.answer, [item], marker=cast.instructor.user, comment="Vapour will do.")
    pick(ines.client, cast, [cast.answer.pk])
    return reverse("calibration_answer", args=[cast.answer.pk])


def results(client, cast):
    page = client.get(reverse("calibration", args=[cast.assignment.pk]))
    return {one.marker.name: one.gaps for one in page.context["results"]}


def test_the_default_set_spreads_over_questions_and_marks(cast, ines):
    questions = [cast.question, *(add_question(cast.assignment, text, "So.") for text in "XY")]
    for question in questions:
        for answer, points in zip(add_answers(question, "abcdef"), [2, 2, 2, 2, 1, 0], strict=True):
            add_mark(answer, points, cast.instructor.user)
    page = ines.client.get(reverse("pick_calibration", args=[cast.assignment.pk]))
    marks = Mark.objects.filter(pk__in=page.context["ticked"])
    assert sorted(one.points for one in marks) == [0, 0, 1, 1, 2, 2]
    assert {one.answer.question.position for one in marks} == {1, 2, 3}


def test_only_a_few_answers_that_an_instructor_read_can_be_picked(cast, ines):
    theirs, unread, unmarked = add_answers(cast.question, "abc")
    add_mark(theirs, 1, cast.assistant.user)
    add_mark(unread, 1, cast.instructor.user, kind="bulk")
    for ids in ([theirs.pk], [unread.pk], [unmarked.pk], ["x"], ["9" * 30]):
        pick(ines.client, cast, ids)
    assert "at most 30" in pick(ines.client, cast, list(range(1, 32))).text
    assert not CalibrationAnswer.objects.exists()


def test_an_assistant_marks_once_and_then_sees_the_instructors_mark(cast, ines, tariq, practice, client_of):
    uma = client_of(enrol(cast.course, "uma", Role.ASSISTANT))
    ScoringRequest.objects.all().delete()
    assert "Vapour will do." not in tariq.client.get(practice).text
    page = tariq.client.post(practice, {"points": "0.5"}, follow=True).text
    assert "Vapour will do." in page and "2 / 2" in page and "✓" in page
    assert "no longer waits" in tariq.client.post(practice, {"points": "2"}).text
    assert results(ines.client, cast) == {"Tariq": [-0.75], "Uma": []}
    assert "0.5 / 2" not in uma.post(practice, {"points": "2"}, follow=True).text
    assert results(uma, cast) == {"Uma": [0]}
    assert (Mark.objects.get().points, MarkChange.objects.count()) == (2, 1)
    assert not (ScoringRequest.objects.exists() or Verdict.objects.exists())


def test_the_standard_follows_the_instructor_and_no_one_else(cast, ines, tariq, practice):
    tariq.client.post(practice, {"points": "1"})
    add_mark(cast.answer, 1, cast.assistant.user)
    assert results(ines.client, cast) == {"Tariq": [-0.5]}
    add_mark(cast.answer, 0, cast.instructor.user)
    Question.objects.update(points=10)
    rescale_marks(Question.objects.get(), Decimal(2), "scale", cast.instructor.user)
    assert results(ines.client, cast) == {"Tariq": [0.5]}


@pytest.mark.parametrize("who", ["assistant", "student"])
def test_a_practice_mark_is_exported_and_erased_with_either_person(cast, tariq, practice, who):
    tariq.client.post(practice, {"points": "1", "comment": "My practice"})
    user = getattr(cast, who).user
    assert "My practice" in str(export(user))
    erase(cast.admin, user)
    assert not CalibrationMark.objects.exists()


def test_the_same_ticks_still_agree_after_a_rubric_edit(cast, ines, tariq, practice):
    item = cast.question.rubric_items.get()
    assert "Start the calibration" in tariq.client.get(reverse("home")).text
    tariq.client.post(practice, {"shown": item.pk, "ticked": item.pk})
    edit_item(ines, item, points="1")
    assert results(ines.client, cast) == {"Tariq": [0]}
