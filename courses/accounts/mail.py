"""Sending the emails that wait. One that fails stays, and is tried again later and later."""

import logging
import smtplib
import time

from celery import shared_task
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import F, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from courses.accounts.links import reset_path
from courses.models import Invitation, Notice, QueuedEmail, User
from courses.models.invitations import INVITATION_LIFETIME
from courses.models.notices import NoticeQuerySet
from courses.queue import wake

logger = logging.getLogger(__name__)

SLICE_SECONDS = 1  # then scoring gets its turn
PAUSE = QueuedEmail.LEASE  # for all mail, when the server is down or busy
MOST_DEFERRALS = 2  # in a row: one may be a full mailbox, but more mean that the server is busy


def is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


def mail_reset_link(user: User) -> None:
    afresh = {"language": translation.get_language(), "leased_until": None, "attempts": 0}
    QueuedEmail.objects.update_or_create(reset_for=user, defaults=afresh)
    wake(send_queued_emails)


def remember_language(user: User, language: str) -> None:
    if user.language != language and language in dict(settings.LANGUAGES):
        user.language = language
        user.save(update_fields=["language"])


def mail_notices(notices: NoticeQuerySet) -> None:
    """For someone whose language is not known yet, the course's is the best guess."""
    if not is_set_up():
        return
    rows = _to_mail(notices).values_list("pk", "enrolment__user__language", "assignment__course__language")
    emails = [QueuedEmail(notice_id=pk, language=own or of_course) for pk, own, of_course in rows]
    QueuedEmail.objects.bulk_create(
        emails, update_conflicts=True, unique_fields=["notice"], update_fields=["language", "attempts"]
    )
    wake(send_queued_emails)


def _to_mail(notices: NoticeQuerySet) -> NoticeQuerySet:
    wanted = notices.current().filter(enrolment__user__wants_emails=True, enrolment__user__is_active=True)
    return wanted.exclude(enrolment__user__email="")


def retry_emails() -> None:
    QueuedEmail.objects.exclude(failure="").update(leased_until=None, attempts=0)
    wake(send_queued_emails)


@shared_task
def send_queued_emails() -> None:
    if not (is_set_up() and _due().exists()):
        return
    connection = get_connection()
    try:
        connection.open()
    except (OSError, ValueError) as error:  # smtplib cannot encode a password that is not ASCII
        _due().update(leased_until=timezone.now() + PAUSE, failure=_noted(error))
        return
    with connection:
        _send_slice(connection)
    if _due().exists():
        wake(send_queued_emails)


def _send_slice(connection: BaseEmailBackend) -> None:
    """If the server takes no more, the other emails wait without losing an attempt."""
    stop, deferrals = time.monotonic() + SLICE_SECONDS, 0
    while (deferrals or time.monotonic() < stop) and (email := _due().first()):
        if not email.take_lease():
            continue
        error = _send(email, connection)
        deferrals = deferrals + 1 if error and 400 <= _reply_code(error) < 500 else 0
        if deferrals == MOST_DEFERRALS or (error and _stops_all_mail(error)):
            _due().update(leased_until=timezone.now() + PAUSE)
            return


def _reply_code(error: Exception) -> int:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return min(code for code, _text in error.recipients.values())
    return getattr(error, "smtp_code", 0)


def _stops_all_mail(error: Exception) -> bool:
    closing_or_lost = _reply_code(error) == 421 or isinstance(error, smtplib.SMTPServerDisconnected)
    return closing_or_lost or isinstance(error, smtplib.SMTPSenderRefused)


def _due() -> QuerySet[QueuedEmail]:
    emails = QueuedEmail.unleased().filter(attempts__lt=QueuedEmail.MAX_ATTEMPTS)
    emails = emails.order_by(F("notice").asc(nulls_first=True), "pk")  # no reset waits for a class's notices
    return emails.select_related("invitation__enrolment__course", "reset_for")


def _send(email: QueuedEmail, connection: BaseEmailBackend) -> Exception | None:
    row = QueuedEmail.objects.filter(pk=email.pk)
    with translation.override(email.language):
        message = _message(email)
    if not message:
        row.delete()
        return None
    message.connection = connection
    try:
        message.send()
    except (OSError, ValueError) as error:
        row.update(failure=_noted(error))
        return error
    row.delete()
    return None


def _noted(error: Exception) -> str:
    """Only the kind of error: its text may quote an address."""
    kind = type(error).__name__
    logger.warning("Mail could not be sent (%s); it will be tried again.", kind)
    return kind


def _message(email: QueuedEmail) -> EmailMessage | None:
    """None for a notice that was seen, withdrawn or switched off while it waited."""
    if email.notice_id:
        notices = _to_mail(Notice.objects.filter(pk=email.notice_id))
        notice = notices.select_related("assignment__course", "enrolment__user").first()
        return _notice(notice) if notice else None
    return _invitation(email.invitation) if email.invitation else _reset(email.reset_for)


def _notice(notice: Notice) -> EmailMessage:
    """It holds no mark, comment or answer."""
    assert notice.enrolment.user
    subject = " ".join(f"{notice.assignment}: {notice.get_news_display()}".split())
    context = {
        "subject": subject,
        "course": notice.assignment.course,
        "link": settings.SITE_URL + notice.path,
        "account_link": settings.SITE_URL + reverse("account"),
    }
    body = render_to_string("courses/accounts/notice.txt", context)
    return EmailMessage(subject, body, to=[notice.enrolment.user.email])


def _invitation(invitation: Invitation) -> EmailMessage:
    link = settings.SITE_URL + invitation.renew()
    Invitation.objects.filter(pk=invitation.pk).update(
        digest=invitation.digest, expires_at=invitation.expires_at
    )
    course = " ".join(str(invitation.enrolment.course).split())
    context = {"course": course, "link": link, "days": INVITATION_LIFETIME.days}
    subject = _("Your invitation to %(course)s") % context
    return EmailMessage(
        subject, render_to_string("courses/accounts/invitation.txt", context), to=[invitation.address]
    )


def _reset(user: User | None) -> EmailMessage:
    assert user
    body = render_to_string("courses/accounts/reset.txt", {"link": settings.SITE_URL + reset_path(user)})
    return EmailMessage(_("Choose a new password"), body, to=[user.email])
