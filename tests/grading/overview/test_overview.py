from datetime import timedelta

from django.utils import timezone

from courses.models import Assignment, Submission
from tests.cast import add_answers, add_mark


def home_of(person, client_of):
    return client_of(person).get("/")


def titles(standings):
    return [each.assignment.title for each in standings]


def test_a_student_sees_what_is_due_soonest_first_and_what_came_back(cast, client_of):
    now = timezone.now()
    Assignment.objects.create(
        course=cast.course, title="Sooner", opens_at=now, due_at=now + timedelta(hours=1)
    )
    Assignment.objects.create(course=cast.course, title="Returned", released_at=now)
    Assignment.objects.create(course=cast.course, title="Still being written")
    page = home_of(cast.classmate, client_of)
    assert titles(page.context["due"]) == ["Sooner", "Water"]
    assert titles(page.context["returned"]) == ["Returned"]
    assert "Still being written" not in page.text


def test_work_that_the_server_collected_is_due_again_after_an_extension(cast, client_of):
    assert titles(home_of(cast.student, client_of).context["due"]) == []
    Submission.objects.update(collected_at=timezone.now())
    assert titles(home_of(cast.student, client_of).context["due"]) == ["Water"]


def test_an_instructor_is_led_to_marking_and_then_to_release(cast, client_of):
    add_answers(cast.question, [""])
    assert f"/assignments/{cast.assignment.pk}/review/" in home_of(cast.instructor, client_of).text
    add_mark(cast.answer, 1)
    release = f"/assignments/{cast.assignment.pk}/release/"
    assert release in home_of(cast.instructor, client_of).text
    assert release not in home_of(cast.assistant, client_of).text
