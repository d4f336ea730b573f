"""Sending the letters that wait. One that fails stays, and is tried again later and later."""

import logging
import time
from datetime import timedelta

from celery import current_app, shared_task
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db.models import F, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from courses.accounts.links import reset_path
from courses.models import Invitation, Letter, User
from courses.models.invitations import INVITATION_LIFETIME
from courses.queue import wake

logger = logging.getLogger(__name__)

SLICE_SECONDS = 1  # then scoring gets its turn
SWEEP_SECONDS = 30
MAX_ATTEMPTS = 13  # each wait doubles, from a minute: nearly three days in all


def is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


def mail_reset_link(user: User) -> None:
    afresh = {"language": translation.get_language(), "send_after": timezone.now(), "attempts": 0}
    Letter.objects.update_or_create(reset_for=user, defaults=afresh)
    wake(send_letters)


def retry_letters() -> None:
    Letter.objects.exclude(failure="").update(send_after=timezone.now(), attempts=0)
    wake(send_letters)


@shared_task
def send_letters() -> None:
    if not (is_set_up() and _due().exists()):
        return
    connection = get_connection()
    try:
        connection.open()
    except OSError as error:
        _due().update(send_after=timezone.now() + timedelta(minutes=1), failure=_noted(error))
        return
    stop = time.monotonic() + SLICE_SECONDS
    with connection:
        while time.monotonic() < stop and (letter := _due().first()):
            if _claim(letter):
                _send(letter, connection)
    if _due().exists():
        wake(send_letters)


current_app.add_periodic_task(SWEEP_SECONDS, send_letters.s(), name="mail", expires=SWEEP_SECONDS)


def _due() -> QuerySet[Letter]:
    letters = Letter.objects.filter(send_after__lte=timezone.now(), attempts__lt=MAX_ATTEMPTS)
    return letters.select_related("invitation__enrolment__course", "reset_for")


def _claim(letter: Letter) -> bool:
    """Book the next attempt first: no other worker takes the letter, and a crash loses nothing."""
    wait = timedelta(minutes=2**letter.attempts)
    unclaimed = Letter.objects.filter(pk=letter.pk, attempts=letter.attempts)
    return bool(unclaimed.update(attempts=F("attempts") + 1, send_after=timezone.now() + wait))


def _send(letter: Letter, connection: BaseEmailBackend) -> None:
    row = Letter.objects.filter(pk=letter.pk)
    with translation.override(letter.language):
        message = _invitation(letter.invitation) if letter.invitation else _reset(letter.reset_for)
    message.connection = connection
    try:
        message.send()
    except (OSError, ValueError) as error:
        row.update(failure=_noted(error))
    else:
        row.delete()


def _noted(error: Exception) -> str:
    """Only the kind of error: its text may quote an address."""
    kind = type(error).__name__
    logger.warning("Mail could not be sent (%s); it will be tried again.", kind)
    return kind


def _invitation(invitation: Invitation) -> EmailMessage:
    link = settings.SITE_URL + invitation.renew()
    Invitation.objects.filter(pk=invitation.pk).update(
        digest=invitation.digest, expires_at=invitation.expires_at
    )
    course = " ".join(invitation.enrolment.course.title.split())
    context = {"course": course, "link": link, "days": INVITATION_LIFETIME.days}
    subject = _("Your invitation to %(course)s") % context
    return EmailMessage(
        subject, render_to_string("courses/mail/invitation.txt", context), to=[invitation.address]
    )


def _reset(user: User | None) -> EmailMessage:
    assert user
    body = render_to_string("courses/mail/reset.txt", {"link": settings.SITE_URL + reset_path(user)})
    return EmailMessage(_("Choose a new password"), body, to=[user.email])
