"""Which courses may send text to the site's language model."""

from datetime import datetime

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from courses.models import Course, Question
from grading.models import OpinionProgress, Priority
from grading.pipeline.requests import request_scoring


def destination() -> str:
    """What an instructor agrees to. The model counts, since one address may pass each to another host."""
    server = settings.CHAT_SERVER
    return f"{server.model} {server.url}" if server else ""


def may_send(course: Course) -> bool:
    is_agreed = bool(course.language_model) and course.language_model_destination == destination()
    return is_agreed and not course.archived_at


def sending_courses() -> QuerySet[Course]:
    """Those of which `may_send` is true."""
    if not (server := settings.CHAT_SERVER):
        return Course.objects.none()
    return Course.objects.filter(language_model=server.model, language_model_url=server.url, archived_at=None)


@transaction.atomic
def switch_on(course: Course, shown: str, sends_earlier: bool) -> None:
    """`shown` is the destination that the instructor's page named."""
    server = settings.CHAT_SERVER
    if not server or shown != destination():
        raise ValidationError(_("The admin has changed the language model. Read this page again."))
    since = course.language_model_since if may_send(course) else timezone.now()
    _set(course, server.model, server.url, None if sends_earlier else since)


@transaction.atomic
def switch_off(course: Course) -> None:
    """The opinions stay stored, so that switching on again costs no calls."""
    _set(course, "", "", None)


def _set(course: Course, model: str, url: str, since: datetime | None) -> None:
    Course.objects.filter(pk=course.pk).update(
        language_model=model, language_model_url=url, language_model_since=since
    )
    questions = Question.objects.written().filter(assignment__course=course)
    OpinionProgress.objects.filter(question__in=questions).delete()
    request_scoring(questions.values_list("pk", flat=True), Priority.BATCH)
