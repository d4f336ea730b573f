"""Letters, through a real mail server on loopback."""

import asyncio
import email
import email.policy
import socket
from datetime import timedelta
from threading import Thread

import pytest
from aiosmtpd.smtp import MISSING, SMTP
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from courses.accounts.mail import send_queued_emails
from courses.models import Course, Invitation, QueuedEmail
from shortmark.celery import app
from tests.certificates import Certificate
from tests.people import accept, link_in, newcomer, paste, who, with_mail


class MailServer:
    """Has its port from the start, and refuses connections until `start`."""

    def __init__(self):
        self.socket, self.loop, self.received = socket.socket(), asyncio.new_event_loop(), []
        self.limit, self.refusals = 0, {}  # once it has so many messages, its reply to each command
        self.socket.bind(("127.0.0.1", 0))
        self.thread = Thread(target=self.loop.run_forever)
        self.thread.start()

    def start(self, **options):
        serving = self.loop.create_server(
            lambda: SMTP(self, hostname="test", loop=self.loop, **options), sock=self.socket
        )
        asyncio.run_coroutine_threadsafe(serving, self.loop).result()

    def stop(self):
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.socket.close()

    def refusal(self, command):
        return self.refusals.get(command) if len(self.received) >= self.limit else None

    async def handle_MAIL(self, *details):
        return self.refusal("MAIL") or MISSING

    async def handle_RCPT(self, *details):
        return self.refusal("RCPT") or MISSING

    async def handle_DATA(self, server, session, envelope):
        if refusal := self.refusal("DATA"):
            return refusal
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


def invite_all(cast, addresses):
    for address in addresses:
        invitation = Invitation(enrolment=newcomer(cast.course, address, email=address), address=address)
        invitation.renew()
        invitation.save()
        QueuedEmail.objects.create(invitation=invitation)


def deliver():
    while QueuedEmail.unleased().exists():
        send_queued_emails()


def test_an_invitation_outlasts_a_mail_server_that_is_down(cast, client_of, teacher, server, caplog):
    paste(teacher, cast.course, "zoe@example.org", invite="on")
    send_queued_emails()
    assert "Email failed" in teacher.get(reverse("people", args=[cast.course.pk])).text
    server.start()
    send_queued_emails()
    assert server.received == []  # it waits its turn
    client_of(cast.admin).post(reverse("admin_retry"), {"what": "mail"})
    send_queued_emails()
    send_queued_emails()
    [message] = server.received
    assert who(accept(link_in(message.get_content()))).email == "zoe@example.org"
    assert "zoe@" not in caplog.text


def test_a_refused_letter_is_tried_again_and_holds_up_no_other(cast, teacher, server):
    server.start()
    paste(teacher, cast.course, "full@example.org\nzoe@example.org", invite="on")
    send_queued_emails()
    assert [message["To"] for message in server.received] == ["zoe@example.org"]
    QueuedEmail.objects.update(leased_until=timezone.now())
    send_queued_emails()
    assert QueuedEmail.objects.values_list("attempts", "failure").get() == (2, "SMTPDataError")


def test_a_title_stays_text_in_a_letter(cast, teacher, server):
    server.start()
    Course.objects.update(title="<b>Été</b> & co\nBcc: spy@example.org")
    paste(teacher, cast.course, "zoe@example.org", invite="on")
    send_queued_emails()
    [message] = server.received
    assert message["Subject"].strip() == "Your invitation to <b>Été</b> & co Bcc: spy@example.org"
    assert (message["Bcc"], message.get_content_type()) == (None, "text/plain")


def test_workers_look_for_letters_whose_message_was_lost():
    assert "courses.accounts.mail" in app.conf.imports
    assert send_queued_emails.name in [entry["task"] for entry in app.conf.beat_schedule.values()]


@pytest.mark.parametrize(
    ("command", "reply", "charged"),
    [
        ("MAIL", "421 Too many messages", 1),
        ("RCPT", "421 Too many messages", 1),
        ("DATA", "421 Too many messages", 1),
        ("MAIL", "550 Daily limit reached", 1),
        ("RCPT", "451 Slow down", 2),
        ("DATA", "454 Slow down", 2),
    ],
)
def test_a_server_that_limits_its_rate_costs_the_waiting_letters_no_attempt(
    cast, server, command, reply, charged
):
    server.start()
    invite_all(cast, [f"student{number}@example.org" for number in range(30)])
    server.limit, server.refusals = 10, {command: reply}
    deliver()
    assert (len(server.received), QueuedEmail.objects.filter(attempts=0, failure="").count()) == (
        10,
        20 - charged,
    )
    for limit in 20, 30:
        server.limit = limit
        QueuedEmail.objects.update(leased_until=F("leased_until") - timedelta(minutes=1))  # a minute passes
        deliver()
    assert len({message["To"] for message in server.received}) == 30


@pytest.fixture
def secure_server(server, settings, tmp_path):
    server.certificate = Certificate(tmp_path)
    server.start(
        tls_context=server.certificate.server_context(),
        require_starttls=True,
        auth_required=True,
        auth_callback=lambda mechanism, *login: login == (b"marks", b"hush"),
    )
    settings.EMAIL_USE_TLS, settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = True, "marks", "hush"
    return server


def test_mail_goes_over_starttls_with_a_login(cast, secure_server, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(secure_server.certificate.file))
    invite_all(cast, ["zoe@example.org"])
    deliver()
    assert [message["To"] for message in secure_server.received] == ["zoe@example.org"]


@pytest.mark.parametrize(
    ("is_trusted", "password", "failure"),
    [
        (False, "hush", "SSLCertVerificationError"),
        (True, "wrong", "SMTPAuthenticationError"),
        (True, "hüsh", "UnicodeEncodeError"),
    ],
)
def test_a_wrong_certificate_or_password_is_named_and_costs_no_attempt(
    cast, secure_server, settings, monkeypatch, is_trusted, password, failure
):
    if is_trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(secure_server.certificate.file))
    settings.EMAIL_HOST_PASSWORD = password
    invite_all(cast, ["zoe@example.org"])
    deliver()
    assert QueuedEmail.objects.values_list("attempts", "failure").get() == (0, failure)
