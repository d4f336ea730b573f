import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from courses.models import Course
from tests.people import newcomer


@pytest.fixture
def labels(cast):
    """Five students of one name, and how each should be shown."""
    details = [{"student_number": "42"}, {"email": "ben@example.org"}, {"section": "Lab B"}]
    for fields in details:
        newcomer(cast.course, "Ben Okafor", **fields)
    alike = [newcomer(cast.course, "Ben Okafor", section="Lab A") for _ in range(2)]
    return {
        f"Ben Okafor ({each})" for each in ("42", "ben@example.org", "Lab B", *(f"#{p.pk}" for p in alike))
    }


def bens(page):
    return set(re.findall(r"<bdi>(Ben Okafor[^<]*)", page.text))


@pytest.mark.parametrize("way", ["slip", "link"])
def test_handouts_tell_namesakes_apart(cast, teacher, labels, way):
    page = teacher.post(reverse("invite_people", args=[cast.course.pk]), {"group": "new", "way": way})
    assert bens(page) == labels


@pytest.mark.parametrize("route", ["gradebook", "people"])
def test_lists_tell_namesakes_apart_with_no_query_for_each(cast, teacher, labels, route):
    url = reverse(route, args=[cast.course.pk])
    with CaptureQueriesContext(connection) as few:
        page = teacher.get(url)
    assert bens(page) == labels
    assert "<bdi>Sam</bdi>" in page.text
    queries = len(few)
    for _ in range(10):
        newcomer(cast.course, "Ben Okafor")
    with CaptureQueriesContext(connection) as many:
        teacher.get(url)
    assert len(many) <= queries


def test_erase_says_which_namesake_goes(cast, client_of, labels):
    ben = cast.course.enrolments.get(student_number="42")
    page = client_of(cast.admin).get(reverse("admin_erase_enrolment", args=[ben.pk]))
    assert "<h1>Erase <bdi>Ben Okafor (42)</bdi>?</h1>" in page.text
    assert bens(page) == labels


def test_erase_names_an_account_with_its_username(cast, client_of):
    page = client_of(cast.admin).get(reverse("admin_erase_account", args=[cast.student.user_id]))
    assert "<h1>Erase <bdi>Sam (sam)</bdi>?</h1>" in page.text


def test_headers_and_deleting_name_the_term(cast, teacher, client_of):
    Course.objects.filter(pk=cast.course.pk).update(term="Spring 2026", archived_at=cast.assignment.opens_at)
    assert "Science (Spring 2026)" in teacher.get(reverse("people", args=[cast.course.pk])).text
    admin, purge = client_of(cast.admin), reverse("admin_purge", args=[cast.course.pk])
    assert "Delete “<bdi>Science (Spring 2026)</bdi>”?" in admin.get(purge).text
    assert "does not match" in admin.post(purge, {"confirm": "Science"}).text
    admin.post(purge, {"confirm": "science spring 2026"})
    assert not Course.objects.filter(pk=cast.course.pk).exists()
