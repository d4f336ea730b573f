"""The calls and tokens used, and the day's limit."""

from datetime import date

from django.conf import settings
from django.db.models import F, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from grading.models import ChatUsage
from grading.scoring.opinion.server import Usage


def today() -> date:
    return timezone.now().date()


def used(**filters: object) -> Usage:
    sums = {f"all_{name}": Sum(name, default=0) for name in Usage._fields}
    return Usage(*ChatUsage.objects.filter(**filters).aggregate(**sums).values())


def calls_left() -> int:
    server = settings.CHAT_SERVER
    return max(0, server.calls_a_day - used(day=today()).calls) if server else 0


def count(usage: Usage, course_id: int | None) -> None:
    day = today()
    row = ChatUsage.objects.filter(day=day, course=course_id).first()
    row = row or ChatUsage.objects.create(day=day, course_id=course_id)
    more = {name: F(name) + amount for name, amount in usage._asdict().items()}
    ChatUsage.objects.filter(pk=row.pk).update(**more)


def today_and_in_all(**filters: object) -> list[tuple[str, Usage]]:
    return [(_("Today (UTC)"), used(day=today(), **filters)), (_("In all"), used(**filters))]
