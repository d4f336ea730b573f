import pytest

from courses.mail import send_letters
from tests.people import with_mail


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
        send_letters()
        return mailoutbox

    return deliver
