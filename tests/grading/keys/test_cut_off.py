"""The key also marks what a student did not hand in themselves."""

from datetime import timedelta

from django.urls import reverse

from courses.answering.tasks import sweep
from courses.models import Answer, LateText
from tests.courses.answering.tabs import Tab, ago, change
from tests.grading.keys.quiz import CAPITAL, DELAY, PROTOCOL, add_key_question, answered, points_of, work


def current_points(student):
    return points_of(
        Answer.objects.filter(submission__enrolment=student, is_current=True).order_by("question")
    )


def test_drafts_handed_in_at_the_cut_off_are_marked(cast, client_of):
    number, _ = answered(cast, DELAY, [])
    choice, exact = (add_key_question(cast.assignment, key) for key in (CAPITAL, PROTOCOL))
    tab = Tab(client_of(cast.classmate), cast.classmate, number)
    change(cast.assignment, due_at=ago(hours=1))
    tab.save({number: "1,2", choice: "[zq1]", exact: "RARP"}, at=ago(hours=2))
    sweep()
    work()
    assert current_points(cast.classmate) == [1, 2, 0]


def test_accepted_late_text_is_marked_in_place_of_the_earlier_answer(cast, client_of):
    number, _ = answered(cast, DELAY, [])
    choice = add_key_question(cast.assignment, CAPITAL)
    tab = Tab(client_of(cast.classmate), cast.classmate, number)
    change(cast.assignment, due_at=ago(hours=1))
    tab.save({number: "12 ms", choice: "[zq2]"}, at=cast.assignment.due_at - timedelta(minutes=1))
    tab.submit({number: "1200 µs", choice: "[zq1]"})
    sweep()
    work()
    assert current_points(cast.classmate) == [0, 0]
    for late in LateText.objects.all():
        client_of(cast.instructor).post(reverse("accept_late_text", args=[late.pk]))
    work()
    assert current_points(cast.classmate) == [2, 2]
