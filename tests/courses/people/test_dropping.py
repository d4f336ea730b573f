from contextlib import suppress
from threading import Barrier, BrokenBarrierError

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from courses.models import Answer, Role, User
from courses.people.actions import enrolments
from grading.models import ScoringRequest
from tests.cast import add_mark, enrol
from tests.people import edit, holder, newcomer, preview_paste, slip_for
from tests.races import together


def post(client, route, enrolment):
    return client.post(reverse(route, args=[enrolment.pk]), follow=True)


def instructors(course):
    return course.enrolments.active().filter(role=Role.INSTRUCTOR).exclude(user=None)


def test_dropping_keeps_the_work_out_of_sight_until_it_is_restored(cast, client_of, teacher):
    add_mark(cast.answer, 2)
    sam, course_page = client_of(cast.student), reverse("course", args=[cast.course.pk])
    ScoringRequest.objects.all().delete()
    post(teacher, "drop_person", cast.student)
    assert not Answer.objects.current().exists()
    assert ScoringRequest.objects.filter(question=cast.question).exists()
    assert sam.get(course_page).status_code == 404
    assert "stay dropped" in preview_paste(teacher, cast.course, "sam@example.org").text
    post(teacher, "restore_person", cast.student)
    assert Answer.objects.current().get().mark.points == 2
    assert sam.get(course_page).status_code == 200


@pytest.mark.parametrize("how", ["drop_person", "detach_person", "role"])
def test_the_last_instructor_who_can_sign_in_stays(cast, teacher, how):
    def leave():
        return (
            edit(teacher, cast.instructor, role="assistant")
            if how == "role"
            else post(teacher, how, cast.instructor)
        )

    newcomer(cast.course, role=Role.INSTRUCTOR)
    assert "would be left without an instructor" in leave().text
    successor = enrol(cast.course, "iris", Role.INSTRUCTOR)
    assert leave().status_code == 200
    assert list(instructors(cast.course)) == [successor]


@pytest.mark.django_db(transaction=True)
def test_two_instructors_cannot_drop_each_other_at_once(cast, monkeypatch):
    both_checked, check = Barrier(2), enrolments.keep_an_instructor

    def check_then_wait(leaving):
        check(leaving)
        with suppress(BrokenBarrierError):  # with the lock, the other never gets this far
            both_checked.wait(0.3)

    def drop(enrolment):
        with suppress(ValidationError):
            enrolments.drop(enrolment)

    monkeypatch.setattr(enrolments, "keep_an_instructor", check_then_wait)
    iris = enrol(cast.course, "iris", Role.INSTRUCTOR)
    together(lambda: drop(cast.instructor), lambda: drop(iris))
    assert instructors(cast.course).count() == 1


def test_someone_with_work_stays_a_student(cast, teacher):
    assert "stays a student" in edit(teacher, cast.student, role="assistant").text
    edit(teacher, cast.classmate, role="assistant")
    assert cast.classmate in cast.course.enrolments.staff()


def test_two_people_cannot_be_given_one_address(cast, teacher):
    assert "This already belongs to Cleo." in edit(teacher, cast.student, email="CLEO@example.org").text


def test_detaching_keeps_the_work_and_deletes_only_a_slip_account(cast, teacher):
    pupil = newcomer(cast.course)
    slip = slip_for(teacher, pupil)
    for enrolment in [cast.student, pupil]:
        post(teacher, "detach_person", enrolment)
        assert holder(enrolment) is None
    assert Answer.objects.current().get() == cast.answer
    assert User.objects.filter(username="sam").exists()
    assert not User.objects.filter(username=slip.username).exists()
