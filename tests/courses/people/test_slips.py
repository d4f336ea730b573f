from django.urls import reverse

from courses.accounts.addresses import set_address
from courses.models import Enrolment, Role, User
from courses.people.actions import slips
from shortmark.environment import Address
from tests.people import edit, hand_out, holder, invite, newcomer, paste, sign_in, slip_for, who


def print_slips(client, course, group, query=""):
    return client.post(
        reverse("invite_people", args=[course.pk]) + query, {"way": "slip", "group": group}, follow=True
    )


def test_the_page_warns_while_no_student_can_reach_the_site(cast, teacher, settings):
    url, warning = reverse("invite_people", args=[cast.course.pk]), "Only this computer can open the site"
    assert warning in teacher.get(url).text
    settings.ADDRESS = Address("http://classroom.local", "classroom.local")
    assert warning not in teacher.get(url).text


def test_a_class_of_namesakes_gets_a_slip_each(cast, teacher):
    Enrolment.objects.bulk_create(Enrolment(course=cast.course, name="Zoé") for _ in range(300))
    newcomer(cast.course, "An Assistant", role=Role.ASSISTANT)
    printed = print_slips(teacher, cast.course, "new").context["slips"]
    assert len({slip.username for slip in printed}) == len({slip.password for slip in printed}) == 300
    for slip in printed[::100]:
        assert who(sign_in(slip.username, slip.password)) == holder(slip.enrolment)
    assert User.objects.filter(only_course=cast.course).count() == 300


def test_a_name_in_any_script_gets_a_username_that_can_be_typed(cast, teacher):
    slip = slip_for(teacher, newcomer(cast.course, "李明"))
    assert slip.username.isascii()
    assert who(sign_in(slip.username, slip.password))


def test_a_huge_class_gets_its_slips_in_batches_and_resets_them_by_section(cast, teacher, monkeypatch):
    monkeypatch.setattr(slips, "MAX_SLIPS", 2)
    for section in "AAB":
        newcomer(cast.course, section=section)
    assert "1 student is left." in print_slips(teacher, cast.course, "new").text
    assert len(print_slips(teacher, cast.course, "new").context["slips"]) == 1
    assert "Choose one section at a time." in print_slips(teacher, cast.course, "slips").text
    assert len(print_slips(teacher, cast.course, "slips", "?section=A").context["slips"]) == 2


def test_a_reset_ends_the_old_password_its_sessions_and_its_lockout(cast, teacher):
    pupil = newcomer(cast.course)
    old = slip_for(teacher, pupil)
    session = sign_in(old.username, old.password)
    for _ in range(10):
        sign_in(old.username, "forgotten")
    [new] = print_slips(teacher, cast.course, "slips").context["slips"]
    assert new.username == old.username
    assert who(sign_in(new.username, new.password)) == holder(pupil)
    assert not who(session)
    assert not who(sign_in(old.username, old.password))


def test_a_slip_account_cannot_join_another_course(cast, teacher, other_teacher):
    slip, place = slip_for(teacher, newcomer(cast.course)), newcomer(cast.other_instructor.course)
    page = sign_in(slip.username, slip.password).post(hand_out(other_teacher, place))
    assert "cannot join another" in page.text
    assert holder(place) is None


def test_no_address_leads_another_course_to_a_slip_account(cast, teacher, other_teacher):
    pupil, elsewhere = newcomer(cast.course, email="nadia@example.org"), cast.other_instructor.course
    slip_for(teacher, pupil)
    set_address(holder(pupil), "nadia@example.org")
    paste(other_teacher, elsewhere, "nadia@example.org")
    assert elsewhere.enrolments.get(email="nadia@example.org").user is None


def test_a_slip_account_cannot_become_an_instructor_who_could_copy_the_course(cast, teacher):
    pupil = newcomer(cast.course)
    slip_for(teacher, pupil)
    assert "keeps its role" in edit(teacher, pupil, role="instructor").text


def test_an_account_that_somehow_reaches_further_is_not_reset(cast, teacher):
    pupil = newcomer(cast.course)
    slip = slip_for(teacher, pupil)
    newcomer(cast.other_instructor.course, user=holder(pupil))
    assert "No one on this list needs that." in invite(teacher, pupil, "slip").text
    assert who(sign_in(slip.username, slip.password))
