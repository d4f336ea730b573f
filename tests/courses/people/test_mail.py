"""Letters, through a real mail server on loopback."""

import asyncio
import email
import email.policy
import socket
from threading import Thread

import pytest
from aiosmtpd.smtp import SMTP
from django.urls import reverse
from django.utils import timezone

from courses.mail import send_letters
from courses.models import Course, Letter
from shortmark.celery import app
from tests.people import accept, link_in, paste, who, with_mail


class MailServer:
    """Has its port from the start, and refuses connections until `start`."""

    def __init__(self):
        self.socket, self.loop, self.received = socket.socket(), asyncio.new_event_loop(), []
        self.socket.bind(("127.0.0.1", 0))
        self.thread = Thread(target=self.loop.run_forever)
        self.thread.start()

    def start(self):
        serving = self.loop.create_server(
            lambda: SMTP(self, hostname="test", loop=self.loop), sock=self.socket
        )
        asyncio.run_coroutine_threadsafe(serving, self.loop).result()

    def stop(self):
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.socket.close()

    async def handle_DATA(self, server, session, envelope):
        if envelope.rcpt_tos == ["full@example.org"]:
            return "452 Mailbox full"
        self.received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@pytest.fixture
def server(settings):
    server = MailServer()
    with_mail(settings)
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_PORT = server.socket.getsockname()[1]
    yield server
    server.stop()


def test_an_invitation_outlasts_a_mail_server_that_is_down(cast, client_of, teacher, server, caplog):
    paste(teacher, cast.course, "zoe@example.org", invite="on")
    send_letters()
    assert "Email failed" in teacher.get(reverse("people", args=[cast.course.pk])).text
    server.start()
    send_letters()
    assert server.received == []  # it waits its turn
    client_of(cast.admin).post(reverse("admin_retry"), {"what": "mail"})
    send_letters()
    send_letters()
    [message] = server.received
    assert who(accept(link_in(message.get_content()))).email == "zoe@example.org"
    assert "zoe@" not in caplog.text


def test_a_refused_letter_is_tried_again_and_holds_up_no_other(cast, teacher, server):
    server.start()
    paste(teacher, cast.course, "full@example.org\nzoe@example.org", invite="on")
    send_letters()
    assert [message["To"] for message in server.received] == ["zoe@example.org"]
    Letter.objects.update(send_after=timezone.now())
    send_letters()
    assert Letter.objects.values_list("attempts", "failure").get() == (2, "SMTPDataError")


def test_a_title_stays_text_in_a_letter(cast, teacher, server):
    server.start()
    Course.objects.update(title="<b>Été</b> & co\nBcc: spy@example.org")
    paste(teacher, cast.course, "zoe@example.org", invite="on")
    send_letters()
    [message] = server.received
    assert message["Subject"].strip() == "Your invitation to <b>Été</b> & co Bcc: spy@example.org"
    assert (message["Bcc"], message.get_content_type()) == (None, "text/plain")


def test_workers_look_for_letters_whose_message_was_lost():
    assert "courses.mail" in app.conf.include
    assert send_letters.name in [entry["task"] for entry in app.conf.beat_schedule.values()]
