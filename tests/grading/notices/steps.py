from django.core import mail
from django.utils import timezone

from courses.accounts.mail import send_queued_emails
from courses.models import Notice, QueuedEmail
from grading.models import ResultsWatch
from grading.notices.tasks import LOOK_WAIT, tell_news


def a_minute_passes():
    """Only the looks that were asked for come due."""
    now = timezone.now()
    for _ in range(ResultsWatch.objects.filter(due_at__lte=now + LOOK_WAIT).update(due_at=now)):
        tell_news()


def mail_after_a_while():
    """The emails that leave once every wait is over."""
    a_minute_passes()
    Notice.objects.exclude(mail_at=None).update(mail_at=timezone.now())
    tell_news()
    mail.outbox.clear()
    while QueuedEmail.unleased().exists():
        send_queued_emails()
    return list(mail.outbox)
