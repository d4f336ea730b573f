"""Which questions are refreshed, and when."""

from decimal import Decimal

from django.utils import timezone

from courses.models import Assignment, Question
from grading.marks.displayed_suggestion import DisplayedSuggestion
from grading.models import QuestionScoring, ScoringRequest, Suggestion
from grading.pipeline import jobs
from grading.pipeline.requests import request_scoring
from grading.pipeline.slices import Slice
from grading.pipeline.status import is_refreshing
from grading.pipeline.work import look_for_work, work_once
from tests.cast import add_answers, add_mark, add_question


def add_answered(assignment):
    question = add_question(assignment, "Why do leaves fall?", "The tree saves water in winter.")
    return question, add_answers(question, ["To save water.", "The wind."])


def queued():
    return list(ScoringRequest.objects.values_list("question", flat=True))


def test_a_mark_queues_only_the_unfinished_questions_of_its_assignment(cast, score):
    unfinished, _ = add_answered(cast.assignment)
    _, finished = add_answered(cast.assignment)
    add_answered(Assignment.objects.create(course=cast.course, title="Trees"))
    for answer in finished:
        add_mark(answer, 1)
    score()
    ScoringRequest.objects.all().delete()
    add_mark(cast.answer, 0)
    score()
    assert queued() == [unfinished.pk]
    assert is_refreshing([unfinished.pk])
    ScoringRequest.objects.update(due_at=timezone.now())
    score()
    assert not is_refreshing([cast.question.pk, unfinished.pk])


def test_another_assignment_catches_up_at_its_own_next_mark(cast, score):
    later = Assignment.objects.create(course=cast.course, title="Trees")
    (_, [first, _]), (_, [watched, _]) = add_answered(later), add_answered(later)
    own = add_answers(cast.question, [f"It evaporates in {n} hours." for n in range(8)])
    score()
    before = Suggestion.objects.get(answer=watched).credit
    for answer in own:
        add_mark(answer, 0)
    score()
    assert Suggestion.objects.get(answer=watched).credit == before
    add_mark(first, 2)
    score()
    ScoringRequest.objects.update(due_at=timezone.now())
    score()
    assert Suggestion.objects.get(answer=watched).credit < before


def test_a_question_that_a_worker_had_in_hand_is_queued_again(cast, score):
    other, _ = add_answered(cast.assignment)
    score()
    request_scoring([other.pk])
    in_hand = Slice(jobs.claim())
    add_mark(cast.answer, 0)
    work_once()
    in_hand.run()
    assert is_refreshing([other.pk])


def test_after_an_upgrade_the_marked_questions_are_refreshed_first(cast, score):
    marked, [answer, _] = add_answered(cast.assignment)
    add_mark(answer, 1)
    score()
    ScoringRequest.objects.all().delete()
    QuestionScoring.objects.update(edition="an older one")
    assert look_for_work()
    assert [jobs.claim().scoring.pk for _ in range(2)] == [marked.pk, cast.question.pk]


def test_the_suggested_mark_is_on_a_step_and_is_kept_with_its_risk_once_marked(cast, score):
    Question.objects.update(points=3, step="whole")
    cast.question.refresh_from_db()
    [answer] = add_answers(cast.question, ["The sun is hot."])
    score()
    before = Suggestion.objects.get(answer=answer)
    add_mark(answer, Decimal("0.25"))
    score()
    answer.refresh_from_db()
    displayed = DisplayedSuggestion.on(answer, cast.question)
    assert (displayed.mark, displayed.risk) == (before.mark, before.risk)
    assert displayed.points in (0, 1, 2, 3) and displayed.is_unsure
    assert (answer.suggestion.risk, answer.suggestion.unaided_priority) == (0, before.priority)
