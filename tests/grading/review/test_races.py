"""Two people at once. The threads meet in whichever database the suite runs on."""

from contextlib import suppress
from threading import Barrier, BrokenBarrierError

import pytest
from django.db import transaction
from django.utils import timezone

from courses.answering.actions.hand_ins import record_answers
from grading.models import Mark, MarkChange
from grading.review import actions as review
from tests.grading.review.marker import add_scored, points_of
from tests.races import together

threaded = pytest.mark.django_db(transaction=True)


@transaction.atomic
def revise(cast, text):
    record_answers(cast.submission, {cast.question.pk: text}, timezone.now())


@pytest.fixture
def both_read_first(monkeypatch):
    """Holds each marker between reading and writing until the other is there too, if the other can be."""
    meeting, save = Barrier(2, timeout=0.5), review.record_decision

    def save_after_meeting(*args, **options):
        with suppress(BrokenBarrierError):
            meeting.wait()
        return save(*args, **options)

    monkeypatch.setattr(review, "record_decision", save_after_meeting)


def test_the_second_marker_sees_both_marks_and_chooses(question, ines, tariq):
    answers = add_scored(question, "one", "one")
    ines.open(answers[0])
    tariq.open(answers[0]).press(points="0.5", comment="Too thin")
    assert ines.press(points="2", comment="Fine").status == 409
    assert all(shown in ines.text for shown in ("Tariq", "Too thin", "Fine"))
    assert points_of(*answers) == [0.5, 0.5]
    ines.press(points="2", comment="Fine")
    assert points_of(*answers) == [2, 2]


def test_markers_who_agree_need_not_choose(question, ines, tariq):
    add_scored(question, "one")
    ines.open()
    tariq.open().accept()
    assert ines.accept().status == 200
    assert MarkChange.objects.count() == 1


@threaded
def test_without_the_lock_one_marker_would_overwrite_the_other(
    question, ines, tariq, both_read_first, monkeypatch
):
    add_scored(question, "one")
    monkeypatch.setattr("grading.review.views.marking.decide", review.decide.__wrapped__)
    monkeypatch.setattr(review, "lock_questions", lambda ids: {question.pk: question})
    ines.open(), tariq.open()
    together(lambda: ines.press(points="2"), lambda: tariq.press(points="0"))
    assert (ines.status, tariq.status, MarkChange.objects.count()) == (200, 200, 2)


@threaded
def test_of_two_markers_at_once_one_is_saved_and_the_other_asked(question, ines, tariq, both_read_first):
    answers = add_scored(question, "one", "one")
    ines.open(answers[0]), tariq.open(answers[1])
    together(lambda: ines.press(points="2"), lambda: tariq.press(points="0"))
    assert sorted([ines.status, tariq.status]) == [200, 409]
    assert points_of(*answers) == [2 if ines.status == 200 else 0] * 2


@threaded
def test_two_markers_who_start_at_once_get_different_answers(question, ines, tariq):
    answers = add_scored(question, "one", "two")
    together(ines.open, tariq.open)
    assert {ines.answer, tariq.answer} == set(answers)


@threaded
def test_a_mark_that_races_a_revision_stays_with_the_version_read(cast, ines):
    ines.open()
    together(lambda: ines.press(points="2"), lambda: revise(cast, "It freezes."))
    assert Mark.objects.get().answer == cast.answer
    assert ines.open().answer.text == "It freezes."


def test_a_marker_is_told_that_the_answer_was_revised_while_they_read(cast, ines):
    ines.open()
    revise(cast, "It freezes.")
    assert "has revised that answer" in ines.press(points="2").text
    assert points_of(cast.answer, ines.answer) == [2, None]
