import pytest
from django.urls import reverse

from courses.accounts.mail import send_queued_emails
from tests.people import with_mail


@pytest.fixture
def instructor(cast, client_of):
    """instructor("route", row, ...) gets a page; with `data`, it posts and follows the redirect."""
    client = client_of(cast.instructor)

    def visit(route, *rows, data=None, **query):
        url = reverse(route, args=[row.pk for row in rows])
        return client.get(url, query) if data is None else client.post(url, data, follow=True)

    return visit


@pytest.fixture
def teacher(cast, client_of):
    return client_of(cast.instructor)


@pytest.fixture
def other_teacher(cast, client_of):
    return client_of(cast.other_instructor)


@pytest.fixture
def inbox(settings, mailoutbox):
    """Sets a mail server. inbox() does a worker's job, and returns all the mail so far."""
    with_mail(settings)

    def deliver():
        send_queued_emails()
        return mailoutbox

    return deliver
