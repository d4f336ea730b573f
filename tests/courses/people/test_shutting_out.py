import pytest
from django.urls import reverse

from courses.accounts.addresses import set_address
from courses.models import User
from tests.people import edit, hand_out, holder, invite, paste, who


@pytest.fixture
def detached(cast, teacher):
    """Sam's place, from which the account that has verified its address is detached."""
    set_address(cast.student.user, "sam@example.org")
    teacher.post(reverse("detach_person", args=[cast.student.pk]))
    return cast.student


def test_a_detached_account_stays_detached(cast, teacher, detached):
    paste(teacher, cast.course, "Zoé Martin\nSam, sam@example.org")
    edit(teacher, detached, section="Lab A")
    set_address(detached.user, "sam@example.org")
    assert holder(detached) is None


def test_a_detached_account_is_mailed_no_invitation(teacher, detached, inbox):
    assert "belongs to the account that was detached" in invite(teacher, detached, "mail").text
    assert inbox() == []


def test_the_corrected_address_attaches_its_own_account(cast, teacher, detached):
    set_address(cast.other_student.user, "olga@example.org")
    paste(teacher, cast.course, "Sam, olga@example.org")
    assert holder(detached) == cast.other_student.user


def test_a_link_lets_in_an_account_that_was_detached_by_mistake(teacher, client_of, detached):
    client_of(detached).post(hand_out(teacher, detached), {"join": ""})
    assert holder(detached) == detached.user


@pytest.mark.parametrize("before_upgrade", [False, True])
def test_reactivating_an_account_revives_no_session(cast, client_of, before_upgrade):
    sam, admin = client_of(cast.student), client_of(cast.admin)
    if before_upgrade:
        User.objects.filter(username="sam").update(is_active=False)
    else:
        admin.post(reverse("admin_deactivate", args=[cast.student.user_id]))
    admin.post(reverse("admin_reactivate", args=[cast.student.user_id]))
    assert sam.get(reverse("course", args=[cast.course.pk])).status_code == 302
    assert who(client_of(cast.student)) == cast.student.user
