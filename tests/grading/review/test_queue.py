from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from courses.models import Enrolment, Submission
from grading.models import ScoringRequest, Suggestion, Visit
from tests.cast import add_answers, add_question
from tests.grading.results.rows import open_sample
from tests.grading.review.marker import add_scored, add_suggestion


def test_follows_the_scorers_order_with_flagged_answers_in_and_blanks_and_dropped_students_out(
    question, ines
):
    unscored, _blank, last, flagged, dropped = add_answers(question, ["new", "", "last", "flagged", "gone"])
    add_suggestion(last, 1, priority=0.2)
    add_suggestion(flagged, 1, priority=0.3, flags="negation")
    add_suggestion(dropped, 1, priority=0.4)
    Enrolment.objects.filter(submissions=dropped.submission).update(dropped_at=timezone.now())
    assert ines.open().answer == flagged
    assert "0 of 3 marked" in ines.text
    assert "A negation differs" in ines.text
    assert ines.accept().answer == last
    assert ines.accept().answer == unscored
    assert "Every answer is marked" in ines.press(points="1").text


def test_a_reload_keeps_the_answer_though_the_order_has_changed(question, ines):
    first, _ = add_scored(question, "one", "two")
    ines.open()
    Suggestion.objects.filter(answer=first).update(priority=0)
    assert ines.open().answer == first


def test_skipped_answers_and_their_equals_come_last_and_in_turn(question, ines):
    first, _equal, second, third = add_scored(question, "one", "One.", "two", "three")
    assert ines.open().skip().answer == second
    assert ines.skip().answer == third
    assert ines.accept().answer == first
    assert ines.skip().answer == second


def test_back_retraces_the_way(question, ines):
    first, second, _ = add_scored(question, "one", "two", "three")

    def back_to(answer):
        return f'href="{reverse("answer", args=[answer.pk])}" data-key="b"'

    assert back_to(second) in ines.open().accept().skip().text
    assert back_to(first) in ines.open(second).text
    assert 'data-key="b"' not in ines.open(first).text


def test_two_markers_are_steered_to_different_answers_and_groups(question, ines, tariq):
    first, _equal, member, other = add_scored(question, "one", "ONE", "a one", "two")
    Suggestion.objects.filter(answer__in=[first, member]).update(group=1)
    assert (ines.open().answer, tariq.open().answer) == (first, other)


def test_the_last_answer_is_shared_with_a_warning(question, ines, tariq):
    add_scored(question, "one")
    assert "Another marker has this answer open" not in ines.open().text
    assert "Another marker has this answer open" in tariq.open().text


def test_an_answer_left_open_is_freed_in_time(question, ines, tariq):
    first, _ = add_scored(question, "one", "two")
    ines.open()
    Visit.objects.update(opened_at=timezone.now() - timedelta(minutes=6))
    assert tariq.open().answer == first


def test_an_empty_queue_leads_on_to_insights_and_the_other_questions(cast, question, ines):
    add_scored(question, "one")
    add_question(cast.assignment, "Nothing to mark?", "No.")
    third = add_question(cast.assignment, "Why is ice cold?", "It takes heat.")
    add_answers(third, ["It is."])
    ines.open().accept()
    assert f'href="{reverse("review_assignment", args=[cast.assignment.pk])}"' in ines.text
    assert "See how the class did" in ines.text


def test_a_mark_is_pending_work_at_once_and_a_worker_is_woken_after_the_next_page(
    question, ines, django_capture_on_commit_callbacks
):
    add_scored(question, "one", "two")
    ScoringRequest.objects.all().delete()
    ines.open()
    with django_capture_on_commit_callbacks() as callbacks:
        ines.accept()
    wakes = [each for each in callbacks if each.__module__ == "courses.queue"]
    assert (ScoringRequest.objects.get().question, len(wakes)) == (question, 1)


def test_the_sample_of_an_open_check_comes_last(question, ines):
    sampled, other = add_scored(question, "one", "two")
    open_sample([sampled])
    assert ines.open().answer == other


def test_excused_work_needs_no_visit(question, ines):
    excused, other = add_scored(question, "one", "two")
    Submission.objects.filter(pk=excused.submission_id).update(excused=True)
    assert ines.open().answer == other and "0 of 1 marked" in ines.text
