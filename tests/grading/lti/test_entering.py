"""Whom a launch signs in, and what that session opens."""

import pytest
from django.urls import reverse
from django.utils import timezone

from courses.accounts.addresses import set_address
from courses.models import Assignment, Course, Enrolment, Role, User
from grading.lti.roster.joining import tie
from grading.models import LmsActivity, LmsCourse, LmsIdentity, LmsMember
from tests.cast import PASSWORD, add_answer, add_user
from tests.courses.people.test_slips import print_slips
from tests.courses.resubmission.pages import fill
from tests.grading.lti.launching import Tab, add_activity, register
from tests.lms_links import sync_roster, work


def known_as(lms, platform, place, role="Learner"):
    """A person of the LMS who has proved this account."""
    person = lms.course.enrol(place.name, role)
    platform.identities.create(subject=person.id, user=place.user)
    return person


def sign_in(tab, username):
    tab.press("Sign in").press("Sign in", login=username, password=PASSWORD)
    assert tab.route == "lti_resume"
    return tab.resume()


def test_a_new_student_is_answering_with_an_account_that_has_no_password_or_address(lms, activity, cast):
    ada = lms.course.enrol("Ada One")
    tab = Tab(lms).launch(ada, activity)
    assert cast.question.text in tab.text
    user = tab.user
    assert (user.name, user.email, user.has_usable_password()) == ("Ada One", "", False)
    assert Tab(lms).launch(ada, activity).user == user
    assert cast.course.enrolments.get(name="Ada One").user == user
    stored = LmsActivity.objects.get()
    assert (stored.resource_link_id, stored.line_item_url) == (activity.id, activity.line_item.url)
    assert LmsCourse.objects.get().roster_url == lms.course.roster_url


def test_an_address_opens_no_account_until_its_owner_has_signed_in_once(lms, activity, cast, client_of):
    cleo = lms.course.enrol("Cleo", email=cast.classmate.email)
    tab = Tab(lms).launch(cleo, activity)
    assert "Sign in to it once" in tab.text
    assert not tab.user.is_authenticated
    assert "not the one in this course" in sign_in(tab, "olga").text

    # Nor does a session that she left open on a shared computer.
    left_open = Tab(lms, client_of(cast.classmate)).launch(cleo, activity)
    left_open.send(reverse("lti_enter"), {"launch": left_open.secret, "step": "connect"})
    assert not LmsIdentity.objects.exists()

    assert sign_in(tab, "cleo").press("Connect").route == "answer_assignment"
    assert Tab(lms).launch(cleo, activity).user == cast.classmate.user


def test_an_admins_address_gives_no_way_into_the_admins_account(lms, activity, cast):
    set_address(cast.admin, cast.admin.email)
    tab = Tab(lms).launch(lms.course.enrol("Mal", "Instructor", email=cast.admin.email), activity)
    assert tab.user != cast.admin
    assert not cast.admin.lms_identities.exists()


def test_a_student_cannot_take_the_place_of_an_invited_instructor(lms, activity, cast):
    invited = cast.course.enrolments.create(name="Ivy", email="ivy@example.org", role=Role.INSTRUCTOR)
    Tab(lms).launch(lms.course.enrol("Ivy", email=invited.email), activity)
    invited.refresh_from_db()
    assert not invited.user


def test_the_session_opens_only_launched_courses_and_no_admin_page(lms, platform, activity, cast):
    ines, other = cast.instructor.user, cast.other_instructor.course
    User.objects.filter(pk=ines.pk).update(is_superuser=True)
    other.enrolments.create(user=ines, name="Ines", role=Role.INSTRUCTOR)
    teacher = known_as(lms, platform, cast.instructor, "Instructor")
    tab = Tab(lms).launch(teacher, activity)
    assert tab.route == "assignment"
    for url in (reverse("course", args=[other.pk]), reverse("admin_courses"), reverse("admin_platforms")):
        assert "You came from your LMS" in tab.client.get(url).text
    assert tab.client.post(reverse("lti_code")).status_code == 403
    for url in (reverse("home"), reverse("copy_assignment", args=[cast.assignment.pk])):
        text = tab.client.get(url).text
        assert "Science" in text and "History" not in text and "Administration" not in text

    second = lms.add_course("History")
    second_activity = add_activity(lms, platform, other.assignments.create(title="Rome"), second)
    tab.launch(teacher, second_activity)
    for course in (other, cast.course):
        assert tab.client.get(reverse("course", args=[course.pk])).status_code == 200


def test_a_session_begun_with_a_password_stays_whole(lms, platform, activity, cast, client_of):
    other = cast.other_student.course
    other.enrolments.create(user=cast.classmate.user, name="Cleo")
    tab = Tab(lms, client_of(cast.classmate)).launch(known_as(lms, platform, cast.classmate), activity)
    assert tab.route == "answer_assignment"
    assert tab.client.get(reverse("course", args=[other.pk])).status_code == 200


def test_a_slips_account_is_never_given_a_second_course(lms, platform, activity, cast):
    User.objects.filter(pk=cast.classmate.user_id).update(only_course=cast.course)
    cleo = known_as(lms, platform, cast.classmate)
    tab = Tab(lms).launch(cleo, activity)
    assert tab.user == cast.classmate.user
    rome = cast.other_student.course.assignments.create(title="Rome", opens_at=timezone.now())
    assert "Rome" in tab.launch(cleo, add_activity(lms, platform, rome, lms.add_course("History"))).page.text
    assert cast.classmate.user.enrolments.count() == 1


def test_the_same_subject_on_another_platform_is_another_person(lms, new_lms, platform, activity, cast):
    cleo, other = known_as(lms, platform, cast.classmate), new_lms()
    rome = cast.other_student.course.assignments.create(title="Rome", opens_at=timezone.now())
    theirs = add_activity(other, register(other), rome)
    user = Tab(other).launch(other.course.enrol("Cleo"), theirs, claims={"sub": cleo.id}).user
    assert user.is_authenticated and user != cast.classmate.user


def test_an_account_is_connected_to_one_person_of_a_platform(lms, platform, activity, cast):
    known_as(lms, platform, cast.classmate)
    second = lms.course.enrol("Second")
    tie(LmsCourse.objects.get(), second.id, cast.classmate)
    assert "another person" in sign_in(Tab(lms).launch(second, activity), "cleo").press("Connect").text


def test_on_a_shared_computer_the_other_person_is_named_and_signed_out(lms, activity, client_of):
    tab = Tab(lms, client_of(add_user("zed"))).launch(lms.course.enrol("Ada One"), activity)
    assert "as Zed. Your LMS says that you are Ada One" in tab.text
    assert tab.user.name == "Zed"
    assert tab.press("Sign them out and continue").route == "answer_assignment"
    assert tab.user.name == "Ada One"


def test_each_closed_door_says_why(lms, platform, activity, cast):
    cleo = known_as(lms, platform, cast.classmate)

    def text(person=cleo, link=activity):
        return Tab(lms).launch(person, link).text

    assert "not set up in Shortmark yet" in text(link=lms.copy_course(lms.course, "Next term").links[0])
    assert "Only an instructor" in text(link=None)
    Course.objects.update(archived_at=timezone.now())
    assert "archived" in text(lms.course.enrol("Late Comer"))
    assert Tab(lms).launch(cleo, activity).user == cast.classmate.user
    Course.objects.update(archived_at=None)
    Assignment.objects.update(opens_at=None)
    assert "not opened this assignment" in text()
    cast.assignment.delete()
    assert "was deleted" in text()
    Enrolment.objects.filter(pk=cast.classmate.pk).update(dropped_at=timezone.now())
    assert "no longer in this course" in text()
    User.objects.update(is_active=False)
    assert "deactivated" in text()


def test_a_new_place_that_an_address_gave_to_an_account_needs_a_sign_in_to_that_one(lms, activity, cast):
    olga = cast.other_student.user
    set_address(olga, olga.email)
    tab = Tab(lms).launch(lms.course.enrol("Olga", email=olga.email), activity)
    assert not tab.user.is_authenticated
    assert "not the one in this course" in sign_in(tab, "cleo").text
    assert sign_in(tab, "olga").press("Connect").route == "answer_assignment"


def test_a_detached_person_does_not_come_back_with_a_new_account(lms, activity, cast, client_of):
    teacher, ada = client_of(cast.instructor), lms.course.enrol("Ada One")
    place = Tab(lms).launch(ada, activity).user.enrolments.get()
    add_answer(cast.question, place, "Not Ada's work.")
    teacher.post(reverse("detach_person", args=[place.pk]))
    assert "must first confirm who you are" in Tab(lms).launch(ada, activity).text
    assert not LmsMember.objects.filter(enrolment=place).exists()


def test_detaching_an_account_that_they_cannot_prove_lets_a_person_in(lms, activity, cast, client_of):
    cleo = lms.course.enrol("Cleo")
    tie(LmsCourse.objects.get(), cleo.id, cast.classmate)
    assert "Ask your instructor to detach" in Tab(lms).launch(cleo, activity).text
    client_of(cast.instructor).post(reverse("detach_person", args=[cast.classmate.pk]))
    assert Tab(lms).launch(cleo, activity).user.enrolments.get() == cast.classmate


def test_a_new_slip_shuts_out_whoever_connected_the_old_one(lms, platform, activity, cast, client_of):
    User.objects.filter(pk=cast.classmate.user_id).update(only_course=cast.course)
    finder = known_as(lms, platform, cast.classmate)
    assert Tab(lms).launch(finder, activity).user == cast.classmate.user
    assert print_slips(client_of(cast.instructor), cast.course, "slips").context["slips"]
    tab = Tab(lms).launch(finder, activity)
    assert "Sign in to it once" in tab.text and not tab.user.is_authenticated


def test_an_admin_frees_an_account_that_the_wrong_person_connected(lms, platform, activity, cast, client_of):
    cleo = lms.course.enrol("Cleo", email=cast.classmate.email)
    other = known_as(lms, platform, cast.classmate)
    others_tab, admin = Tab(lms).launch(other, activity), client_of(cast.admin)
    assert "Ask an admin" in sign_in(Tab(lms).launch(cleo, activity), "cleo").press("Connect").text
    page = admin.get(reverse("admin_account", args=[cast.classmate.user_id]))
    admin.post(*fill(page, "Disconnect from the LMS"))
    assert not others_tab.user.is_authenticated
    assert not LmsMember.objects.filter(enrolment=cast.classmate).exists()
    assert sign_in(Tab(lms).launch(cleo, activity), "cleo").press("Connect").route == "answer_assignment"
    assert Tab(lms).launch(other, activity).user != cast.classmate.user


@pytest.mark.parametrize("was_dropped", [False, True])
def test_an_assistant_who_is_now_a_student_never_enters_as_staff(lms, platform, activity, cast, was_dropped):
    Tab(lms).launch(known_as(lms, platform, cast.instructor, "Instructor"), activity)
    ada = lms.course.enrol("Ada One", "TeachingAssistant")
    work()
    assert Tab(lms).launch(ada, activity).route == "assignment"
    if was_dropped:
        ada.status = "Inactive"
        sync_roster(LmsCourse.objects.get())
    ada.status, ada.roles = "Active", ["Learner"]
    assert "now says that you are a student" in Tab(lms).launch(ada, activity).text
    work()
    assert Tab(lms).launch(ada, activity).route == "answer_assignment"
