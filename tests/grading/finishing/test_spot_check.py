from decimal import Decimal
from threading import Barrier, Thread

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.urls import reverse

from courses.models import Answer, Question
from grading.finishing.actions.spot_checks import end_check, judge, start_check
from grading.marks.blindness import blind_answer_ids
from grading.marks.content import MarkContent
from grading.models import Acceptance, Mark, SpotCheck, Visit
from tests.cast import add_mark
from tests.grading.results.rows import add_acceptance, add_scored, points_of, run_check, sample_of


@pytest.fixture
def check(cast):
    add_acceptance(add_scored(cast.question, 40, 0.8), 1.5)
    return start_check(cast.assignment)


def test_it_draws_30_of_the_marks_that_were_accepted_unread(cast):
    pool = add_scored(cast.question, 40)
    add_acceptance(pool, 1.5)
    add_scored(cast.question, 20)
    add_mark(pool.pop(), 1)
    check = start_check(cast.assignment)
    drawn = dict(check.frozen.values_list("pk", "points"))
    assert (check.pool_size, len(drawn), set(drawn.values())) == (39, 30, {1.5})
    assert blind_answer_ids([cast.question.pk]) == set(drawn) < {answer.pk for answer in pool}


def test_with_nothing_accepted_there_is_nothing_to_check(cast, ines):
    page = ines.post("start_check", cast.assignment).text
    assert "nothing to check" in page and "Start the check" not in page


def test_a_check_that_fits_the_target_says_so(cast, ines):
    add_acceptance(add_scored(cast.question, 100))
    run_check(cast.assignment, cast.instructor, errors=2)
    page = ines.client.get(reverse("finish_assignment", args=[cast.assignment.pk])).text
    assert "2 of 30 checked marks were off." in page and "That fits your target." in page
    assert "Take back" not in page


def test_a_failed_check_leads_to_taking_the_marks_back_and_is_then_history(cast, ines):
    answers = add_scored(cast.question, 100)
    acceptance = add_acceptance(answers)
    run_check(cast.assignment, cast.instructor, errors=6)
    page = ines.client.get(reverse("finish_assignment", args=[cast.assignment.pk])).text
    assert "too many for your target" in page and "Take back the accepted marks" in page
    assert (
        "70 marks were removed"
        in ines.post("undo_acceptance", cast.assignment, acceptance=acceptance.pk).text
    )
    assert Mark.objects.judged().count() == Mark.objects.count() == 30
    add_acceptance(list(Answer.objects.filter(mark=None)))
    assert "too many" not in ines.client.get(reverse("finish_assignment", args=[cast.assignment.pk])).text


def test_unread_marks_from_a_file_can_be_checked_too(cast, ines):
    add_acceptance(add_scored(cast.question, 40))
    Acceptance.objects.all().delete()
    run_check(cast.assignment, cast.instructor, errors=9)
    page = ines.client.get(reverse("finish_assignment", args=[cast.assignment.pk])).text
    assert "These marks came from a file" in page and "Take back" not in page


def test_a_gap_of_just_a_fifth_of_the_points_is_not_off(cast, check):
    for drawn, points in zip(sample_of(check), ["1.1", "1.09"], strict=False):
        judge(drawn, cast.instructor.user, MarkContent(Decimal(points)))
    assert [drawn.verdict for drawn in sample_of(check)[:2]] == ["agreed", "off"]


def test_a_mark_is_compared_in_the_points_that_the_question_had_at_the_start(cast, check):
    Question.objects.update(points=4)
    judge(sample_of(check)[0], cast.instructor.user, MarkContent(Decimal(3)))
    assert (sample_of(check)[0].verdict, sample_of(check)[0].given) == ("agreed", 1.5)


def test_a_sample_is_marked_without_suggestion_or_name(cast, check, client_of):
    client = client_of(cast.assistant)
    url = reverse("mark_blind", args=[check.pk, 1])
    page = client.get(url).text
    assert "1.5" not in page and "Pupil" not in page
    assert "Give from 0 to 2" in client.post(url, {"points": "3"}).text
    client.post(url, {"points": "0,5", "comment": "Vague."})
    mark = Mark.objects.judged().get()
    assert (mark.points, mark.comment, mark.is_blind, mark.seen_credit) == (0.5, "Vague.", True, None)
    assert "Vague." in client.get(url).text


def test_a_mark_is_not_blind_if_its_marker_saw_the_suggestion_before(cast, check):
    drawn = sample_of(check)[0]
    place = {"question": cast.question, "answer": drawn.answer, "reached_at": check.started_at}
    Visit.objects.create(marker=cast.assistant, saw_suggestion=True, **place)
    judge(drawn, cast.assistant.user, MarkContent(Decimal(1)))
    assert not Mark.objects.judged().get().is_blind


def test_erased_and_abandoned_answers_count_against_the_bound_but_do_not_fail_the_check(cast, check, ines):
    skipped, erased, off, *others = sample_of(check)
    judge(off, cast.instructor.user, MarkContent(Decimal(2)))
    for drawn in [erased, *others[:5]]:
        judge(drawn, cast.instructor.user, MarkContent(Decimal("1.5")))
    erased.answer.submission.enrolment.delete()
    end_check(check)
    check.refresh_from_db()
    assert check.errors == 25
    page = ines.client.get(reverse("spot_check", args=[check.pk])).text
    assert "1 of 6 checked marks was off." in page and "The check was not completed." in page
    assert not blind_answer_ids([cast.question.pk])
    with pytest.raises(ValidationError, match="has ended"):
        judge(skipped, cast.instructor.user, MarkContent(Decimal("1.5")))


def test_equal_answers_are_marked_once_and_each_counts_in_the_sample(cast):
    answers = add_scored(cast.question, ["It boils", "It  boils"] * 20)
    add_acceptance(answers)
    check = start_check(cast.assignment)
    assert blind_answer_ids([cast.question.pk]) == {answer.pk for answer in answers}
    judge(sample_of(check)[0], cast.instructor.user, MarkContent(Decimal(0)))
    check.refresh_from_db()
    assert check.errors == 30
    assert points_of(answers) == [0] * 40
    assert Mark.objects.filter(is_copy=False).count() == 1


def test_a_blind_mark_reaches_no_other_spelling(cast):
    answers = add_scored(cast.question, ["Polish", "polish", "Polish"])
    add_acceptance(answers)
    check = start_check(cast.assignment)
    judge(check.sample.get(answer=answers[0]), cast.instructor.user, MarkContent(Decimal(0)))
    assert points_of(answers) == [0, 2, 0]
    assert check.sample.get(verdict="").answer == answers[1]


def test_a_marker_can_correct_their_own_mark_but_not_a_colleague_s(cast, check):
    drawn = sample_of(check)[0]
    judge(drawn, cast.assistant.user, MarkContent(Decimal(0)))
    judge(drawn, cast.assistant.user, MarkContent(Decimal("1.5")))
    with pytest.raises(ValidationError, match="stands"):
        judge(drawn, cast.instructor.user, MarkContent(Decimal(2)))
    assert (points_of([drawn]), sample_of(check)[0].verdict) == ([1.5], "agreed")


def test_an_answer_marked_or_revised_meanwhile_counts_but_is_not_marked_again(cast, check):
    marked, revised, *_ = sample_of(check)
    add_mark(marked.answer, 2)
    Answer.objects.filter(pk=revised.pk).update(is_current=False)
    assert not judge(marked, cast.assistant.user, MarkContent(Decimal(0)))
    assert not judge(revised, cast.assistant.user, MarkContent(Decimal(0)))
    assert points_of([marked, revised]) == [2, 1.5]
    assert [drawn.verdict for drawn in sample_of(check)[:2]] == ["off", "off"]


def test_a_second_marker_starts_from_the_other_end(cast, check, client_of):
    judge(sample_of(check)[0], cast.instructor.user, MarkContent(Decimal(1)))
    url = reverse("spot_check", args=[check.pk])
    assert client_of(cast.instructor).get(url).url.endswith("/2/")
    assert client_of(cast.assistant).get(url).url.endswith("/30/")


def test_each_check_allows_for_the_earlier_ones(cast, check):
    assert start_check(cast.assignment) == check
    end_check(check)
    assert start_check(cast.assignment).number == 2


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
    add_acceptance(add_scored(cast.question, 5))
    assert at_once(*[lambda: start_check(cast.assignment)] * 2) == []
    *first, one, other = sample_of(SpotCheck.objects.get())
    for drawn in first:
        judge(drawn, cast.instructor.user, MarkContent(Decimal(2)))
    at_once(
        lambda: judge(one, cast.instructor.user, MarkContent(Decimal(2))),
        lambda: judge(other, cast.assistant.user, MarkContent(Decimal(0))),
    )
    assert SpotCheck.objects.get().errors == 1
