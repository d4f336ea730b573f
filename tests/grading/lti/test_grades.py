import re
from datetime import timedelta
from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from courses.models import Answer, Assignment, Course, Extension, Question, Submission
from courses.people.actions.enrolments import drop, restore
from courses.signals import answers_changed
from grading.lti import calls, tasks
from grading.lti.grades.actions import outdated_digest
from grading.lti.grades.comparing import compare
from grading.lti.grades.inputs import inputs_digest
from grading.models import GradeSync, LmsActivity, LmsGrade, RubricSettings
from tests.cast import add_answer, add_answers, add_item, add_mark, add_question, add_ticked_mark
from tests.lms_links import link_assignment, link_course, link_person, release, work, work_later
from tests.services.processes import until


@pytest.fixture
def column(cast, lms):
    """Out of 10 in the LMS. Sam has 1 of 2, and Cleo has handed in nothing."""
    link_course(lms, cast.course)
    cast.sam, cast.cleo = link_person(lms, cast.student), link_person(lms, cast.classmate)
    add_mark(cast.answer, 1, comment="Say where it goes.")
    lms.stamps_on_arrival = False
    return link_assignment(lms, cast.assignment)


@pytest.fixture
def page(cast, client_of):
    client, url = client_of(cast.instructor), reverse("lms_grades", args=[cast.assignment.pk])
    return lambda **fields: (client.post(url, fields, follow=True) if fields else client.get(url)).text


def state_of(enrolment):
    return LmsGrade.objects.get(enrolment=enrolment).state


def test_nothing_goes_before_release_or_for_practice(cast, lms, column):
    work()
    release(cast.assignment)
    Assignment.objects.update(is_practice=True)
    work_later()
    assert not lms.received("scores") and not lms.received("line_items")


def test_every_later_change_follows_once(cast, lms, column):
    def follows(score, comment, person=cast.sam):
        before = len(lms.received("scores"))
        work_later()
        work_later()
        assert (column.score_of(person), column.comment_of(person)) == (score, comment)
        assert [each.status for each in lms.received("scores")[before:]] == [200]

    release(cast.assignment)
    follows(5, "1. Say where it goes.")
    add_mark(cast.answer, 1, comment="Where to?")
    follows(5, "1. Where to?")
    item = add_item(cast.question, "Names evaporation", 2)
    add_ticked_mark(cast.answer, [item])
    follows(10, "1. Names evaporation (2 / 2)")
    RubricSettings.objects.create(question=cast.question, is_hidden=True)
    follows(10, None)
    Assignment.objects.update(due_at=timezone.now() - timedelta(hours=1), late_days=2, late_penalty=10)
    follows(9, None)
    Extension.objects.create(assignment=cast.assignment, enrolment=cast.student, extra_minutes=600)
    follows(10, None)
    second = add_question(cast.assignment, "And ice?", "It melts.", points=6)
    follows(2.5, None)
    Question.objects.filter(pk=second.pk).update(points=2)
    follows(5, None)
    Question.objects.filter(pk=second.pk).update(outcome=Question.Outcome.VOID)
    follows(10, None)
    add_mark(add_answer(cast.question, cast.classmate, "Late."), 2)
    follows(9, None, cast.cleo)
    [answer] = add_answers(cast.question, ["From someone new."])
    add_mark(answer, 0)
    work_later()
    assert state_of(answer.submission.enrolment) == "absent"
    follows(0, None, link_person(lms, answer.submission.enrolment))
    drop(cast.student)
    work_later()
    restore(cast.student)
    column.grades.clear()
    follows(10, None)


def test_a_staff_form_or_a_hand_in_brings_the_next_look_forward(
    cast, column, client_of, django_capture_on_commit_callbacks
):
    work()
    with django_capture_on_commit_callbacks(execute=True):
        form = {"step": "release", "regrade_days": 0}
        client_of(cast.instructor).post(reverse("release", args=[cast.assignment.pk]), form)
    work()
    assert column.score_of(cast.sam) == 5
    add_mark(add_answer(cast.question, cast.classmate, "Late."), 2)
    with django_capture_on_commit_callbacks(execute=True):
        answers_changed.send(Answer, question_ids=[cast.question.pk])
    work()
    assert column.score_of(cast.cleo) == 10


def test_an_idle_site_makes_five_queries_and_no_call(cast, lms, column, django_assert_num_queries):
    release(cast.assignment)
    work()
    GradeSync.objects.update(active_at=timezone.now() - timedelta(days=9))
    calls_before = len(lms.requests)
    work_later()
    assert GradeSync.objects.get().due_at > timezone.now() + timedelta(hours=5)
    with django_assert_num_queries(5):
        tasks.sync_with_lms()
    Course.objects.update(archived_at=timezone.now())
    work_later()
    assert (GradeSync.objects.get().due_at, len(lms.requests)) == (None, calls_before)


@pytest.mark.parametrize("cause", ["withdrawn", "excused", "unmarked"])
def test_a_grade_is_cleared_only_on_request(cast, column, page, cause):
    release(cast.assignment)
    work()
    older_tab = outdated_digest(GradeSync.objects.get())
    if cause == "withdrawn":
        Assignment.objects.update(released_at=None)
    elif cause == "excused":
        Submission.objects.update(excused=True)
    else:
        add_answer(add_question(cast.assignment, "And ice?", "It melts."), cast.student, "Melts.")
    work_later()
    assert "still has an old grade in the LMS" in page()
    assert "Nothing was cleared" in page(step="clear", shown=older_tab)
    work_later()
    assert column.score_of(cast.sam) == 5
    if cause == "withdrawn":
        page(step="clear", shown=outdated_digest(GradeSync.objects.get()))
    else:
        page(clear=LmsGrade.objects.get(enrolment=cast.student).pk)
    work()
    assert (column.score_of(cast.sam), column.comment_of(cast.sam), len(column.scores)) == (None, None, 2)
    assert "old grade" not in page()


def test_releasing_again_sends_only_what_changed(cast, column):
    for released_at in (timezone.now(), None, timezone.now()):
        Assignment.objects.update(released_at=released_at)
        work_later()
    assert (len(column.scores), state_of(cast.student)) == (1, "sent")


def test_changes_within_a_second_arrive_in_order(cast, lms, column):
    lms.stamps_on_arrival = True
    release(cast.assignment)
    for points in ("0.5", "1", "1.5"):
        add_mark(cast.answer, points)
        work_later()
    assert [score["scoreGiven"] for score in column.scores] == [0.5, 1, 1.5]


def test_one_refused_grade_holds_up_no_other_and_is_tried_again(cast, lms, column, page):
    add_mark(add_answer(cast.question, cast.classmate, "Sun."), 2)
    release(cast.assignment)
    lms.refuse("scores", 422, times=2, body="The <b>maximum</b> was reached")
    work()
    assert page().count("status 422. The &lt;b&gt;maximum") == 2
    lms.refuse("scores", 500, times=1)
    work_later()
    assert sorted(LmsGrade.objects.values_list("state", flat=True)) == ["refused", "sent"]
    page(step="retry")
    work()
    assert (column.score_of(cast.sam), column.score_of(cast.cleo), len(column.scores)) == (5, 10, 2)


def test_a_grade_that_the_lms_overrides_or_locks_is_not_called_up_to_date(cast, lms, column, page):
    release(cast.assignment)
    work()
    column.grades[cast.sam.id].override = 7.7
    add_mark(cast.answer, 2)
    work_later()
    work_later()
    assert "still shows another grade" in page()
    assert (state_of(cast.student), len(column.scores)) == ("refused", 2)
    column.grades[cast.sam.id].override = None
    page(step="retry")
    work()
    assert (state_of(cast.student), column.score_of(cast.sam)) == ("sent", 10)

    column.grades[cast.sam.id].locked = True
    add_mark(cast.answer, 0)
    work_later()
    assert "It may be locked there" in page()
    column.grades[cast.sam.id].locked = False
    lms.refuse("results", 403)
    work_later()
    assert (state_of(cast.student), column.score_of(cast.sam)) == ("sent", 0)


def test_it_backs_off_and_obeys_retry_after(cast, lms, column):
    def wait():
        return round((GradeSync.objects.get().due_at - timezone.now()).total_seconds(), -1)

    release(cast.assignment)
    lms.refuse("scores", 503, times=2)
    lms.refuse("scores", 429, times=1, retry_after=900)
    work()
    waits = [wait()]
    for _ in range(2):
        work_later()
        waits.append(wait())
    GradeSync.objects.update(is_requested=True)
    work()
    assert (waits, len(lms.received("scores"))) == ([10, 20, 900], 3)
    work_later()
    assert column.score_of(cast.sam) == 5


@pytest.mark.parametrize("arrived", [True, False])
def test_a_score_whose_reply_is_lost_arrives_once(cast, lms, column, arrived):
    release(cast.assignment)
    lms.refuse("scores", 504, times=1, carried_out=arrived)
    work()
    work_later()
    assert (len(column.scores), state_of(cast.student)) == (1, "sent")


def test_a_mark_that_goes_back_undoes_a_score_whose_reply_was_lost(cast, lms, column):
    release(cast.assignment)
    work()
    add_mark(cast.answer, 2)
    lms.refuse("scores", 504, times=1, carried_out=True)
    work_later()
    add_mark(cast.answer, 1, comment="Say where it goes.")
    work_later()
    assert column.score_of(cast.sam) == 5


def test_sending_all_again_repairs_only_what_the_lms_lost(cast, column, page):
    add_mark(add_answer(cast.question, cast.classmate, "Sun."), 2)
    release(cast.assignment)
    work()
    del column.grades[cast.sam.id]
    page(step="resend")
    work()
    assert (column.score_of(cast.sam), len(column.scores)) == (5, 3)


def test_a_column_is_found_by_its_key_but_not_made_for_a_cancelled_activity(cast, lms, column, page):
    LmsActivity.objects.update(resource_link_id="", line_item_url="", key="secret")
    release(cast.assignment)
    work()
    assert "no grade column" in page() and len(lms.course.line_items) == 1
    column.fields["resourceId"] = "secret"
    work_later()
    assert column.score_of(cast.sam) == 5


def test_a_deleted_column_is_made_again_on_request_and_once(cast, lms, column, page):
    Assignment.objects.update(lms_maximum=Decimal(20))
    release(cast.assignment)
    work()
    lms.course.line_items.clear()
    add_mark(cast.answer, 2)
    work_later()
    work_later()
    assert "no longer has the grade column" in page() and not lms.course.line_items
    lms.refuse("line_items", 504, times=1, after=1, carried_out=True)
    page(step="retry")
    work()
    work_later()
    [made] = lms.course.line_items.values()
    assert (made.fields["label"], made.score_of(cast.sam)) == ("Water", 20)


def test_a_hanging_lms_holds_up_neither_the_worker_nor_another(transactional_db, cast, lms, column, new_lms):
    other_lms, course = new_lms(), cast.other_student.course
    link_course(other_lms, course)
    olga, assignment = link_person(other_lms, cast.other_student), course.assignments.create(title="Rome")
    add_mark(add_answer(add_question(assignment, "When?", "753"), cast.other_student, "753"), 2)
    other_column = link_assignment(other_lms, assignment)
    Assignment.objects.update(released_at=timezone.now())
    lms.hang("scores")
    started = timezone.now()
    tasks.sync_with_lms()
    until(lambda: lms.received("scores") and other_column.score_of(olga) == 10, "the other LMS's grade")
    assert (timezone.now() - started).total_seconds() < calls.TIMEOUT and not column.scores
    lms.recover()
    for thread in tasks.threads.values():
        thread.join()


def test_the_digest_covers_every_table_that_grades_are_made_from(cast, column):
    """A table that it left out would have its changes sent a day late."""

    def tables_read_by(function, argument):
        with CaptureQueriesContext(connection) as queries:
            function(argument)
        return {name for query in queries for name in re.findall(r'(?:FROM|JOIN) "(\w+)"', query["sql"])}

    add_ticked_mark(cast.answer, [add_item(cast.question, "Names evaporation", 2)])
    release(cast.assignment)
    sync = GradeSync.objects.create(activity=LmsActivity.objects.get())
    covered = tables_read_by(inputs_digest, sync.activity)
    with_each_mark_change = {"grading_mark", "grading_tick", "grading_acceptedrisk"}
    own = {"grading_lmsactivity", "grading_lmscourse", "grading_lmsgrade", "grading_platform"}
    assert tables_read_by(compare, sync) - covered == with_each_mark_change | own


@pytest.mark.parametrize("was_opened", [False, True])
def test_a_deleted_activity_is_named_as_the_cause(cast, lms, column, page, was_opened):
    release(cast.assignment)
    work()
    if not was_opened:
        LmsActivity.objects.update(resource_link_id="")
    lms.course.line_items.clear()
    add_mark(cast.answer, 2)
    work_later()
    lms.refuse("line_items", 403, after=1)  # to a new column
    page(step="retry")
    work()
    assert "If the activity was deleted" in page()


def test_a_column_that_was_given_another_assignment_gets_no_more_grades(cast, column, page):
    """No launch has told of the new choice yet."""
    chosen = cast.course.lms_course.activities.create(assignment=cast.course.assignments.create(title="Ice"))
    release(cast.assignment)
    work()
    column.fields["resourceId"] = chosen.key
    add_mark(cast.answer, 2)
    work_later()
    assert column.score_of(cast.sam) == 5
    assert "now opens another assignment" in page()
