from datetime import timedelta
from decimal import Decimal

from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from courses.models import Answer, Assignment, Enrolment, Extension, Question, Submission
from grading.course_grades.scheme import Scheme
from grading.results.actions.release import release
from grading.results.totals import total_of
from tests.cast import add_answer, add_answers, add_mark, add_question


def test_missing_excused_unmarked_and_zero_are_told_apart(cast, client_of):
    Assignment.objects.update(closed_at=timezone.now() - timedelta(hours=1))
    zero, excused, dropped = add_answers(cast.question, ["", "Ill", "Gone"])
    Submission.objects.filter(pk=excused.submission_id).update(excused=True)
    Enrolment.objects.filter(submissions=dropped.submission).update(dropped_at=timezone.now())

    def rows(**query):
        page = client_of(cast.instructor).get(reverse("gradebook", args=[cast.course.pk]), query)
        return [(strip_tags(row.cells), row.percent, row.is_partial) for row in page.context["rows"]]

    assert rows() == [
        ("Missing", None, False),
        ("0 0%", 0, False),
        ("Excused", None, False),
        ("Unmarked", None, True),
    ]
    release(cast.assignment, 0)
    assert rows(q="Cleo") == [("Missing", 0, False)]
    assert total_of(cast.assignment, zero.submission.enrolment).points == 0


def test_work_is_not_missing_and_costs_nothing_while_its_student_has_time(cast):
    def result():
        assignment = Assignment.objects.get()
        total = total_of(assignment, cast.classmate)
        return total.state, Scheme([assignment], []).grade_of([total]).percent

    now = timezone.now()
    assert result() == ("awaited", None)
    Assignment.objects.update(due_at=now - timedelta(hours=1), released_at=now)
    assert result() == ("missing", 0)
    Extension.objects.create(assignment=cast.assignment, enrolment=cast.classmate, due_at=now + timedelta(1))
    assert result() == ("awaited", None)


def test_a_draft_is_missing_for_no_one_but_an_imported_assignment_can_be(cast):
    Assignment.objects.update(opens_at=None)
    draft = Assignment.objects.create(course=cast.course, title="Next week")
    states = [total_of(each, cast.classmate).state for each in (Assignment.objects.first(), draft)]
    assert states == ["missing", "awaited"]


def test_void_and_full_credit_questions_need_no_marks(cast):
    add_mark(cast.answer, 1.5)
    void = add_question(cast.assignment, "Void?", "Yes.", 5, outcome=Question.Outcome.VOID)
    add_mark(add_answer(void, cast.student, "Yes."), 5)
    full = add_question(cast.assignment, "Free?", "Yes.", 3, outcome=Question.Outcome.FULL_CREDIT)
    add_answer(full, cast.student, "No.")
    total = total_of(cast.assignment, cast.student)
    assert (total.points, total.out_of) == (Decimal("4.5"), 5)
    assert total_of(cast.assignment, cast.classmate).points is None


def test_the_mark_of_an_older_version_does_not_count(cast):
    add_mark(cast.answer, 2)
    Answer.objects.update(is_current=False)
    Answer.objects.create(
        submission=cast.submission, question=cast.question, text="New", version=2, handed_in_at=timezone.now()
    )
    total = total_of(cast.assignment, cast.student)
    assert (total.state, total.earned) == ("unmarked", 0)


def test_a_late_penalty_follows_the_deadline_and_touches_no_mark(cast, client_of):
    add_mark(cast.answer, 1.5)
    now = timezone.now()
    Assignment.objects.update(due_at=now - timedelta(hours=30), late_days=3, late_penalty=15, released_at=now)
    page = client_of(cast.student).get(reverse("results", args=[cast.assignment.pk])).text
    assert "1.05 / 2" in page and "1.5 / 2" in page and "2 days late, which costs 30%" in page
    Extension.objects.create(assignment=cast.assignment, enrolment=cast.student, due_at=now)
    assert total_of(Assignment.objects.get(), cast.student).points == 1.5
