import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from courses.accounts.addresses import set_address
from tests.people import holder, newcomer, paste, preview_paste

LIST = """Zoé Martin, ZOE@example.org, 00123, Lab A

Émile Roux <emile@example.org>
de la Cruz, Ana\t00456\tLab B
adam"""


def listed(client, course, **query):
    return [each.name for each in client.get(reverse("people", args=[course.pk]), query).context["page"]]


def test_a_pasted_list_keeps_numbers_and_sections(cast, teacher):
    assert "4 people were added." in paste(teacher, cast.course, LIST).text
    zoe = cast.course.enrolments.get(name="Zoé Martin")
    assert (zoe.email, zoe.student_number, zoe.section, zoe.user) == (
        "zoe@example.org",
        "00123",
        "Lab A",
        None,
    )


def test_pasting_twice_adds_no_one_and_changes_no_role(cast, teacher):
    paste(teacher, cast.course, LIST)
    page = paste(teacher, cast.course, LIST + "\nines@example.org", role="assistant")
    assert "0 people were added." in page.text
    assert cast.course.enrolments.count() == 8
    assert sorted(cast.course.enrolments.staff().values_list("role", flat=True)) == [
        "assistant",
        "instructor",
    ]


def test_names_sort_and_are_found_without_case_or_accents(cast, teacher):
    paste(teacher, cast.course, LIST)
    expected = ["adam", "Cleo", "de la Cruz, Ana", "Émile Roux", "Sam", "Zoé Martin"]
    assert listed(teacher, cast.course, show="students") == expected
    assert listed(teacher, cast.course, search="roux EMILE") == ["Émile Roux"]
    assert listed(teacher, cast.course, section="Lab B") == ["de la Cruz, Ana"]


def test_a_bad_line_is_named_while_the_others_are_added(cast, teacher):
    page = preview_paste(teacher, cast.course, f"Ana, ana@example.org\nBen, ben@nowhere\n{'B' * 200_000}")
    assert "Row 2: “ben@nowhere” is not an email address." in page.text
    assert "is longer than 200 characters." in page.text
    assert "Left out: 2" in page.confirm().text
    assert [each.name for each in cast.course.enrolments.filter(user=None)] == ["Ana"]


@pytest.mark.parametrize("text", ["Ana\0", "A" * 600_000, " \n", ",,"], ids=range(4))
def test_an_impossible_list_is_refused(cast, teacher, text):
    page = teacher.post(reverse("add_people", args=[cast.course.pk]), {"people": text, "role": "student"})
    assert page.context["form"].errors["people"]


@pytest.mark.parametrize("query", [{"page": "9" * 30}, {"search": "\0"}, {"show": "x"}, {"section": "none"}])
def test_an_odd_query_gets_a_clear_answer(cast, teacher, query):
    for route in ["people", "invite_people"]:
        assert teacher.get(reverse(route, args=[cast.course.pk]), query).status_code in (200, 400)


def test_only_a_verified_address_attaches_an_account(cast, teacher):
    set_address(cast.other_student.user, "olga@example.org")
    paste(teacher, cast.course, "OLGA@example.org\notto@example.org")
    assert cast.course.enrolments.get(email="olga@example.org").user == cast.other_student.user
    assert cast.course.enrolments.get(email="otto@example.org").user is None


def test_an_account_gets_no_second_place_in_a_course(cast, teacher):
    set_address(cast.student.user, "samuel@example.org")
    paste(teacher, cast.course, "Samuel, samuel@example.org")
    assert cast.course.enrolments.get(name="Samuel").user is None


def test_the_list_takes_no_more_queries_for_a_larger_class(cast, teacher):
    def queries():
        with CaptureQueriesContext(connection) as log:
            listed(teacher, cast.course)
        return len(log)

    before = queries()
    for number in range(20):
        newcomer(cast.course, f"Pupil {number}")
    teacher.post(reverse("invite_people", args=[cast.course.pk]), {"way": "link", "group": "new"})
    assert queries() == before


def test_a_later_list_gives_a_name_to_someone_added_by_address(cast, teacher):
    paste(teacher, cast.course, "zoe@example.org")
    paste(teacher, cast.course, "Zoé Martin, zoe@example.org")
    assert cast.course.enrolments.get(email="zoe@example.org").sort_name == "zoe martin"


def test_an_address_that_two_pupils_share_attaches_neither(cast):
    twins = [newcomer(cast.course, name, email="olga@example.org") for name in ["Ana", "Ben"]]
    set_address(cast.other_student.user, "olga@example.org")
    assert [holder(twin) for twin in twins] == [None, None]
