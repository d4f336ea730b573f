import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from courses.accounts.addresses import owner_of, set_address
from courses.models import Course, Invitation, QueuedEmail, User
from tests.cast import PASSWORD
from tests.people import (
    NEW_PASSWORD,
    accept,
    edit,
    hand_out,
    holder,
    invite,
    link_in,
    newcomer,
    paste,
    sign_in,
    who,
)
from tests.races import together


@pytest.fixture
def nadia(cast):
    return newcomer(cast.course, email="nadia@example.org")


def test_a_link_makes_one_account_and_works_once(teacher, nadia):
    link = hand_out(teacher, nadia)
    assert Client().get(link).status_code == 200
    assert who(accept(link)) == holder(nadia) == who(sign_in("nadia", NEW_PASSWORD))
    assert Client().get(link).status_code == 404
    assert not who(accept(link, "someone"))


@pytest.mark.django_db(transaction=True)
def test_of_two_people_who_use_a_link_at_once_one_gets_in(teacher, nadia):
    link = hand_out(teacher, nadia)
    together(lambda: accept(link, "first"), lambda: accept(link, "second"))
    assert list(User.objects.filter(username__in=["first", "second"])) == [holder(nadia)]


def test_the_token_is_stored_nowhere(teacher, nadia):
    token = hand_out(teacher, nadia).split("/")[-2]
    assert token not in str([*Invitation.objects.values(), dict(teacher.session)])


@pytest.mark.parametrize("event", ["expiry", "new link", "slip", "drop and restore", "archive"])
def test_a_link_stops_working(teacher, nadia, event):
    link = hand_out(teacher, nadia)
    match event:
        case "expiry":
            Invitation.objects.update(expires_at=timezone.now())
        case "new link" | "slip":
            invite(teacher, nadia, event.split()[-1])
        case "drop and restore":
            for route in ["drop_person", "restore_person"]:
                teacher.post(reverse(route, args=[nadia.pk]))
        case "archive":
            Course.objects.update(archived_at=timezone.now())
    assert not who(accept(link))


@pytest.mark.parametrize(
    ("field", "value"),
    [("username", "SAM"), ("username", "nadia@example.org"), ("password", "password123"), ("again", "other")],
)
def test_a_refused_form_does_not_use_the_link_up(teacher, nadia, field, value):
    link = hand_out(teacher, nadia)
    data = {"username": "nadia", "password": NEW_PASSWORD, "again": NEW_PASSWORD, field: value}
    assert field in Client().post(link, data).context["form"].errors
    assert who(accept(link))


def test_someone_with_an_account_joins_with_it(cast, client_of, teacher, nadia):
    link, olga = hand_out(teacher, nadia), client_of(cast.other_student)
    olga.get(link)
    assert holder(nadia) is None
    olga.post(link)
    assert holder(nadia) == cast.other_student.user


def test_a_member_cannot_take_a_second_place(teacher, nadia):
    link = hand_out(teacher, nadia)
    assert "already has a place" in teacher.post(link).text
    assert who(accept(link))


def test_a_handed_out_link_proves_no_address(cast, teacher, other_teacher, nadia):
    """The instructor may have used the link: the real Nadia's other courses must not come to that account."""
    earlier = newcomer(cast.other_instructor.course, email="nadia@example.org")
    account = who(accept(hand_out(teacher, nadia)))
    paste(other_teacher, earlier.course, "nadia@example.org")
    assert (account.email, holder(earlier), owner_of("nadia@example.org")) == ("", None, None)


def test_a_link_never_opens_the_account_that_has_the_same_address(cast, teacher):
    place = newcomer(cast.course, email="olga@example.org")
    assert who(accept(hand_out(teacher, place))) != cast.other_student.user
    assert who(sign_in("olga@example.org", PASSWORD)) == cast.other_student.user


@pytest.mark.parametrize("way", ["link", "slip", "mail"])
def test_someone_with_an_account_gets_no_new_way_in(cast, teacher, inbox, way):
    assert "No one on this list needs that." in invite(teacher, cast.student, way).text
    assert not Invitation.objects.exists()
    assert who(sign_in("sam", PASSWORD))


def test_editing_an_enrolment_does_not_touch_the_account(cast, teacher, inbox):
    set_address(cast.student.user, "sam@example.org")
    edit(teacher, cast.student, email="ines.private@example.org", name="Samuel")
    Client().post(reverse("account_reset_password"), {"email": "ines.private@example.org"})
    assert inbox() == []
    assert (holder(cast.student).email, holder(cast.student).name) == ("sam@example.org", "Sam")


def test_a_mailed_invitation_proves_its_address(cast, teacher, inbox):
    elsewhere = newcomer(cast.other_instructor.course, email="zoe@example.org")
    page = paste(teacher, cast.course, "Zoé Martin, zoe@example.org\nNo Address", invite="on")
    [message] = inbox()
    assert message.to == ["zoe@example.org"]
    assert "/join/" not in page.text
    account = who(accept(link_in(message.body)))
    assert account == holder(elsewhere) == who(sign_in("zoe@example.org", NEW_PASSWORD))
    assert account.enrolments.count() == 2


def test_a_mailed_invitation_gives_its_address_to_no_existing_account(cast, client_of, teacher, inbox, nadia):
    """The reader may open it in a browser where someone else is signed in."""
    invite(teacher, nadia, "mail")
    client_of(cast.other_instructor).post(link_in(inbox()[0].body))
    assert holder(nadia) == cast.other_instructor.user
    assert owner_of("nadia@example.org") is None


def test_changing_the_address_cancels_a_mailed_invitation(teacher, inbox):
    place = newcomer(Course.objects.get(title="Science"), email="ines.private@example.org")
    invite(teacher, place, "mail")
    link = link_in(inbox()[0].body)
    edit(teacher, place, email="nadia@example.org")
    assert not who(accept(link))


def test_a_link_to_hand_out_replaces_a_letter_that_waits(teacher, inbox, nadia):
    invite(teacher, nadia, "mail")
    link = hand_out(teacher, nadia)
    assert not QueuedEmail.objects.exists()
    assert who(accept(link)).email == ""


def test_inviting_everyone_spares_links_that_still_work(cast, teacher, nadia):
    link, late = hand_out(teacher, nadia), newcomer(cast.course, "Late")
    newcomer(cast.other_instructor.course, "Elsewhere")
    page = teacher.post(reverse("invite_people", args=[cast.course.pk]), {"way": "link", "group": "new"})
    assert [enrolment for enrolment, _ in page.context["links"]] == [late]
    assert who(accept(link))
