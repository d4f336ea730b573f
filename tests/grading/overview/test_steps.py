import re

from django.urls import reverse
from django.utils import timezone

from courses.models import Assignment
from tests.cast import add_mark


def test_steps_are_ticked_as_the_assignment_moves_on(cast, client_of):
    client = client_of(cast.instructor)

    def done(assignment=cast.assignment):
        """The same where a page has counted the answers and where it has not."""
        pages = [client.get(reverse(each, args=[assignment.pk])).text for each in ("assignment", "release")]
        first, second = (re.findall(r'class="done">\s*<a [^>]+>(\w+)', page) for page in pages)
        assert first == second
        return first

    assert done(Assignment.objects.create(course=cast.course, title="New")) == []
    assert done() == ["Write"]
    Assignment.objects.update(closed_at=timezone.now())
    assert done() == ["Write", "Collect"]
    add_mark(cast.answer, 1)
    assert done() == ["Write", "Collect", "Mark", "Finish"]
    Assignment.objects.update(released_at=timezone.now())
    assert done() == ["Write", "Collect", "Mark", "Finish", "Release"]


def test_every_link_in_an_assistants_tabs_opens(cast, client_of):
    client = client_of(cast.assistant)
    for route, subject in (
        ("course", cast.course),
        ("assignment", cast.assignment),
        ("answers", cast.question),
    ):
        tabs = re.search(
            r'<nav class="tabs".*?</nav>', client.get(reverse(route, args=[subject.pk])).text, re.S
        )
        urls = re.findall(r'href="([^"]+)"', tabs[0])
        assert {client.get(url, follow=True).status_code for url in urls} == {200}


def test_an_instructor_with_no_assignment_is_led_to_import_last_terms_answers(cast, client_of):
    assert "Try last term’s answers" in client_of(cast.other_instructor).get("/").text
    for person in (cast.instructor, cast.assistant, cast.student):
        assert "Try last term’s answers" not in client_of(person).get("/").text
