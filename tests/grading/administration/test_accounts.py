from datetime import datetime, timedelta

import pytest
from allauth.account.forms import default_token_generator
from django.core.exceptions import ValidationError
from django.urls import reverse

from courses.accounts.addresses import set_address
from courses.models import User
from grading.administration.accounts import set_active
from tests.cast import PASSWORD, add_user
from tests.people import NEW_PASSWORD, choose_password, holder, link_in, newcomer, sign_in, slip_for, who


def test_people_are_found_with_or_without_an_account(cast, as_admin):
    def found(route, search):
        return [str(each) for each in as_admin.client.get(reverse(route), {"search": search}).context["page"]]

    newcomer(cast.course, "Zoé Martin", student_number="00123")
    assert found("admin_accounts", "SAM@") == ["Sam"]
    assert found("admin_without_accounts", "zoe 00123") == ["Zoé Martin"]


def test_deactivating_signs_out_at_once_and_can_be_undone(cast, as_admin):
    sam = sign_in("sam", PASSWORD)
    as_admin("admin_deactivate", cast.student.user)
    assert not who(sam)
    assert not who(sign_in("sam", PASSWORD))
    as_admin("admin_reactivate", cast.student.user)
    assert who(sign_in("sam", PASSWORD))


def test_admins_cannot_remove_themselves(cast, as_admin):
    as_admin("admin_deactivate", cast.admin)
    as_admin("admin_account", cast.admin, name="Ada")
    as_admin("admin_erase_account", cast.admin, confirm="Ada")
    assert User.objects.filter(is_superuser=True, is_active=True).get() == cast.admin


def test_two_admins_cannot_remove_each_other(cast):
    other = add_user("alan", is_superuser=True)
    set_active(cast.admin, other, False)
    with pytest.raises(ValidationError):
        set_active(other, cast.admin, False)


def test_a_reset_link_works_once_and_ends_other_sessions(cast, as_admin):
    earlier = sign_in("sam", PASSWORD)
    link = link_in(as_admin("admin_reset_link", cast.student.user).text)
    assert who(choose_password(link)) == cast.student.user
    assert not who(choose_password(link, "another long password"))
    assert not who(earlier)
    assert who(sign_in("sam", NEW_PASSWORD))


def test_a_reset_link_lasts_a_day(cast, as_admin, monkeypatch):
    link = link_in(as_admin("admin_reset_link", cast.student.user).text)
    monkeypatch.setattr(type(default_token_generator), "_now", lambda _: datetime.now() + timedelta(hours=25))
    assert not who(choose_password(link))


def test_an_address_from_an_admin_counts_as_verified(cast, as_admin):
    place = newcomer(cast.course, email="olga.k@example.org")
    as_admin("admin_account", cast.other_student.user, name="Olga", email="Olga.K@example.org")
    assert holder(place) == cast.other_student.user


def test_an_address_belongs_to_one_account(cast, as_admin):
    set_address(cast.student.user, "sam@example.org")
    page = as_admin("admin_account", cast.classmate.user, name="Cleo", email="sam@example.org")
    assert "Another account has this address." in page.text


def test_a_slip_account_gets_no_address_and_no_admin_rights(cast, client_of, as_admin):
    pupil = newcomer(cast.course)
    slip_for(client_of(cast.instructor), pupil)
    as_admin("admin_account", holder(pupil), name="Nadia B.", email="nadia@example.org", is_superuser="on")
    assert (holder(pupil).name, holder(pupil).email, holder(pupil).is_superuser) == ("Nadia B.", "", False)


def test_names_sort_and_are_found_without_case_accents_or_strokes(cast, as_admin):
    names = [
        "Ærø, Dan",
        "émile",
        "Łukasz",
        "Marc",
        "Øyvind",
        "Zoé",
        "Андрей",
        "борис",
        "Вера",
        "ليلى",
        "李明",
    ]
    for number, name in enumerate(reversed(names)):
        User.objects.create(username=f"person{number}", name=name)

    def listed(search):
        page = as_admin.client.get(reverse("admin_accounts"), {"search": search}).context["page"]
        return [account.name for account in page]

    assert listed("person") == names
    as_admin("admin_account", User.objects.get(name="Marc"), name="Łucja")
    assert listed("LUCJA") + listed("ВЕРА") == ["Łucja", "Вера"]
