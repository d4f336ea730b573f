from decimal import Decimal
from threading import Barrier, Thread

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.urls import reverse

from courses.models import Answer
from grading.finishing.actions.spot_checks import end_check, judge, start_check
from grading.marks.blindness import blind_answer_ids
from grading.marks.scope import Scope
from grading.models import Mark, SpotCheck, Visit
from tests.cast import add_mark, add_question
from tests.grading.results.rows import add_scored, points_of, run_check, sample_of, scope_of


@pytest.fixture
def check(cast):
    add_scored(cast.question, 40, 0.8)
    return start_check(scope_of(cast.question), 10, 20)


def test_it_freezes_the_rounded_suggestions_of_unmarked_unflagged_fully_scored_answers(cast):
    pool = add_scored(cast.question, 30, 0.8)
    add_scored(cast.question, 1, flags="negation")
    add_scored(cast.question, 1, method="sts")
    add_scored(cast.question, 1, credit=None)
    add_scored(cast.question, 1, revision=0)
    add_scored(cast.question, [""])
    add_mark(add_scored(cast.question, 1)[0], 1)
    check = start_check(scope_of(cast.question), 10, 20)
    assert dict(check.frozen.values_list("pk", "points")) == {answer.pk: Decimal("1.5") for answer in pool}
    assert blind_answer_ids([cast.question.pk]) == {drawn.pk for drawn in sample_of(check)}
    assert len(sample_of(check)) == 10


def test_a_small_pool_is_not_sampled(cast, client_of):
    add_scored(cast.question, 29)
    url = reverse("finish_question", args=[cast.question.pk])
    page = client_of(cast.instructor).post(url, {"size": 10, "tolerance": 20}).text
    assert "Too few answers" in page and "Read and confirm" in page and "Start the check" not in page


def test_a_sample_is_marked_without_suggestion_or_name(cast, check, client_of):
    client = client_of(cast.assistant)
    url = reverse("mark_blind", args=[check.pk, 1])
    page = client.get(url).text
    assert "1.5" not in page and "Pupil" not in page
    assert "Give from 0 to 2" in client.post(url, {"points": "3"}).text
    client.post(url, {"points": "0,5", "comment": "Vague."})
    mark = Mark.objects.get()
    assert (mark.points, mark.comment, mark.is_blind, mark.seen_credit) == (0.5, "Vague.", True, None)
    assert "Vague." in client.get(url).text


def test_a_mark_is_not_blind_if_its_marker_saw_the_suggestion_before(cast, check):
    drawn = sample_of(check)[0]
    place = {"question": cast.question, "answer": drawn.answer, "reached_at": check.started_at}
    Visit.objects.create(marker=cast.assistant, saw_suggestion=True, **place)
    judge(drawn, cast.assistant.user, Decimal(1))
    assert not Mark.objects.get().is_blind


def test_skipped_erased_and_abandoned_answers_count_as_errors(cast, check):
    skipped, erased, off, *others = sample_of(check)
    judge(skipped, cast.instructor.user, None)
    judge(off, cast.instructor.user, Decimal(2))
    for drawn in [erased, *others[:5]]:
        judge(drawn, cast.instructor.user, Decimal("1.5"))
    erased.answer.submission.enrolment.delete()
    end_check(check)
    check.refresh_from_db()
    assert check.errors == 5
    assert not blind_answer_ids([cast.question.pk])
    with pytest.raises(ValidationError, match="has ended"):
        judge(skipped, cast.instructor.user, Decimal("1.5"))


def test_equal_answers_are_marked_once_and_each_counts_in_the_sample(cast):
    answers = add_scored(cast.question, ["It boils", "it boils."] * 20)
    check = start_check(scope_of(cast.question), 10, 20)
    assert blind_answer_ids([cast.question.pk]) == {answer.pk for answer in answers}
    judge(sample_of(check)[0], cast.instructor.user, Decimal(0))
    check.refresh_from_db()
    assert check.errors == 10
    assert points_of(answers) == [0] * 40
    assert Mark.objects.filter(is_copy=False).count() == 1


def test_a_marker_can_correct_their_own_mark_but_not_a_colleague_s(cast, check):
    drawn = sample_of(check)[0]
    judge(drawn, cast.assistant.user, Decimal(0))
    judge(drawn, cast.assistant.user, Decimal("1.5"))
    with pytest.raises(ValidationError, match="stands"):
        judge(drawn, cast.instructor.user, Decimal(2))
    assert (points_of([drawn]), sample_of(check)[0].verdict) == ([1.5], "agreed")


def test_an_answer_marked_or_revised_meanwhile_counts_but_is_not_marked_again(cast, check):
    marked, revised, *_ = sample_of(check)
    add_mark(marked.answer, 2)
    Answer.objects.filter(pk=revised.pk).update(is_current=False)
    assert not judge(marked, cast.assistant.user, Decimal(0))
    assert not judge(revised, cast.assistant.user, Decimal(0))
    assert points_of([marked, revised]) == [2, None]
    assert [drawn.verdict for drawn in sample_of(check)[:2]] == ["off", "off"]


def test_a_second_marker_starts_from_the_other_end(cast, check, client_of):
    judge(sample_of(check)[0], cast.instructor.user, Decimal(1))
    url = reverse("spot_check", args=[check.pk])
    assert client_of(cast.instructor).get(url).url.endswith("/2/")
    assert client_of(cast.assistant).get(url).url.endswith("/10/")


def test_each_check_allows_for_the_earlier_ones_of_its_questions(cast, check):
    other = add_question(cast.assignment, "Why is ice slippery?", "A film of water.")
    add_scored(other, 50)
    whole = Scope.of(cast.assignment)
    with pytest.raises(ValidationError, match="under way"):
        start_check(whole, 10, 20)
    end_check(check)
    numbers = [
        run_check(scope, cast.instructor).number for scope in (scope_of(other), whole, scope_of(other))
    ]
    assert numbers == [1, 2, 3]


def at_once(*jobs):
    barrier, refusals = Barrier(len(jobs)), []

    def run(job):
        barrier.wait()
        try:
            job()
        except ValidationError as refusal:
            refusals.append(refusal)
        finally:
            connection.close()

    threads = [Thread(target=run, args=[job]) for job in jobs]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return refusals


@pytest.mark.django_db(transaction=True)
def test_two_people_at_once_start_one_check_and_close_it(cast):
    add_scored(cast.question, 40)
    assert len(at_once(*[lambda: start_check(scope_of(cast.question), 10, 20)] * 2)) == 1
    *first, one, other = sample_of(SpotCheck.objects.get())
    for drawn in first:
        judge(drawn, cast.instructor.user, Decimal(2))
    at_once(
        lambda: judge(one, cast.instructor.user, Decimal(2)),
        lambda: judge(other, cast.assistant.user, Decimal(0)),
    )
    assert SpotCheck.objects.get().errors == 1
