from django.contrib.auth.signals import user_logged_in
from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils import translation

from courses.accounts.mail import remember_language
from courses.models import Assignment, Enrolment, User
from grading.notices.news import mark_seen
from grading.notices.tasks import request_look
from grading.results.changes import results_may_have_changed, results_shown
from grading.results.totals import Total


@receiver(results_may_have_changed)
def look_soon(assignments: QuerySet[Assignment], **signal: object) -> None:
    request_look(assignments)


@receiver(results_shown)
def end_notice(assignment: Assignment, student: Enrolment, total: Total, **signal: object) -> None:
    mark_seen(assignment, student, total)


@receiver(user_logged_in)
def note_language(user: User, **signal: object) -> None:
    remember_language(user, translation.get_language() or "")
