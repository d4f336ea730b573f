import pytest
from django.urls import reverse

from courses.accounts.actions import create_account
from courses.accounts.addresses import set_address
from courses.accounts.mail import send_queued_emails
from courses.models import Answer, Course, Role, User
from grading.sample import create_sample
from tests.cast import add_mark
from tests.people import accept, holder, link_in, newcomer, slip_for, who, with_mail

COURSE = {"title": "Biology", "language": "en", "time_zone": "Europe/Paris"}


def instructor():
    return Course.objects.get(title="Biology").enrolments.get(role=Role.INSTRUCTOR)


def test_an_instructor_with_no_account_gets_a_link(as_admin):
    as_admin("admin_new_course", **COURSE, name="Nadia Benali")
    nadia = accept(link_in(as_admin("admin_instructor", instructor(), way="link").text))
    assert nadia.get(reverse("people", args=[instructor().course_id])).status_code == 200


def test_with_mail_the_instructor_is_invited_at_once(as_admin, settings, mailoutbox):
    with_mail(settings)
    as_admin("admin_new_course", **COURSE, email="Nadia@example.org")
    send_queued_emails()
    assert who(accept(link_in(mailoutbox[0].body))) == instructor().user is not None


@pytest.mark.parametrize(
    ("given", "username"),
    [
        ({"account": "ADA"}, "ada"),
        ({"email": "otto@example.org"}, "otto"),
        ({"email": "olga@example.org"}, None),
    ],
)
def test_an_existing_account_is_named_by_username_or_verified_address(cast, as_admin, given, username):
    set_address(cast.other_instructor.user, "otto@example.org")
    as_admin("admin_new_course", **COURSE, **given)
    assert instructor().user == User.objects.filter(username=username).first()


def test_no_course_is_made_without_a_fit_instructor(cast, client_of, as_admin):
    slip = slip_for(client_of(cast.instructor), newcomer(cast.course))
    for given in [{}, {"account": "nobody"}, {"account": slip.username}]:
        as_admin("admin_new_course", **COURSE, **given)
    assert not Course.objects.filter(title="Biology").exists()


def test_a_username_typed_as_the_name_makes_no_second_person(cast, as_admin):
    assert "type it in the username field" in as_admin("admin_new_course", **COURSE, name="Ines").text
    assert not Course.objects.filter(title="Biology").exists()
    as_admin("admin_new_course", **COURSE, name="Ines", email="another@example.org")
    assert instructor().user is None


def test_an_address_on_the_list_does_not_promote_whoever_holds_that_place(cast, as_admin):
    assert (
        "has this address in the course"
        in as_admin("admin_course", cast.course, email="cleo@example.org").text
    )


def test_an_instructor_is_replaced_but_never_just_removed(cast, as_admin):
    assert "without an instructor" in as_admin("admin_instructor", cast.instructor, way="drop").text
    as_admin("admin_course", cast.course, account="tariq")
    as_admin("admin_instructor", cast.instructor, way="drop")
    assert cast.course.enrolments.staff().values_list("name", "role").get() == ("Tariq", Role.INSTRUCTOR)


def test_an_archived_course_is_read_only_until_it_is_restored(cast, client_of, as_admin):
    ines, drop = client_of(cast.instructor), reverse("drop_person", args=[cast.student.pk])
    as_admin("admin_archive", cast.course)
    assert ines.get(reverse("people", args=[cast.course.pk])).status_code == 200
    assert ines.post(drop).status_code == 403
    assert "New assignment" not in ines.get(reverse("course", args=[cast.course.pk])).text
    as_admin("admin_restore", cast.course)
    assert ines.post(drop).status_code == 302


def test_only_an_archived_course_is_purged_and_only_when_its_title_is_typed(cast, client_of, as_admin):
    add_mark(cast.answer, 1, cast.instructor.user)
    slip = slip_for(client_of(cast.instructor), newcomer(cast.course))
    assert "Archive the course" in as_admin("admin_purge", cast.course, confirm="Science").text
    as_admin("admin_archive", cast.course)
    as_admin("admin_purge", cast.course, confirm="History")
    assert Answer.objects.exists()
    as_admin("admin_purge", cast.course, confirm="science")
    assert [course.title for course in Course.objects.all()] == ["History"]
    assert not Answer.objects.exists()
    assert set(User.objects.filter(username__in=["sam", slip.username])) == {cast.student.user}


def test_the_sample_goes_with_its_accounts(as_admin):
    before = set(User.objects.all())
    create_sample()
    sample = Course.objects.get(is_sample=True)
    as_admin("admin_purge", sample, confirm=str(sample))
    assert not Course.objects.filter(is_sample=True).exists()
    assert set(User.objects.all()) == before


def test_a_sample_account_that_teaches_a_copy_outlives_the_sample(cast, as_admin):
    Course.objects.filter(pk=cast.course.pk).update(is_sample=True)
    User.objects.filter(username="ines").update(only_course=cast.course)
    place = newcomer(Course.objects.create(title="Copy"), user=cast.instructor.user, role=Role.INSTRUCTOR)
    as_admin("admin_purge", cast.course, confirm="Science")
    assert holder(place).only_course is None


def test_an_admin_who_teaches_a_new_course_goes_straight_to_its_first_assignment(cast, as_admin):
    page = as_admin("admin_new_course", title="Économie (1)", language="fr", time_zone="UTC", teach="")
    assert page.resolver_match.url_name == "new_assignment"
    [course] = as_admin.client.get(reverse("admin_courses"), {"search": "économie ("}).context["page"]
    assert course.enrolments.get(role=Role.INSTRUCTOR).user == cast.admin


def test_an_account_that_an_lms_made_goes_with_its_last_course(cast, as_admin):
    alone, detached, twice, outsider = (create_account(name, None) for name in ("Al", "Di", "Ty", "Oz"))
    with_password, with_address = (
        create_account("Pat", "a secret"),
        create_account("Em", None, address="e@x.org"),
    )
    for user in (alone, twice, with_password, with_address):
        newcomer(cast.course, user=user, email="")
    cast.student.detached_accounts.add(detached)
    newcomer(cast.other_student.course, user=twice, email="")
    as_admin("admin_archive", cast.course)
    as_admin("admin_purge", cast.course, confirm="Science")
    left = set(User.objects.all())
    assert left >= {twice, outsider, with_password, with_address} and not left & {alone, detached}
