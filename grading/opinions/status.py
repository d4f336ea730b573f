"""How the model's work is going, for staff."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.conf import settings
from django.utils import timezone

from courses.models import Course
from grading.models import ChatState, OpinionProgress
from grading.opinions import usage
from grading.opinions.consent import may_send
from grading.opinions.labels import DAY_LIMIT, FAULT_LABELS


def site_problem() -> str:
    """Why no calls are made just now, if none are."""
    if not settings.CHAT_SERVER:
        return ""
    fault = (
        DAY_LIMIT if usage.calls_left() <= 0 else ChatState.objects.values_list("fault", flat=True).first()
    )
    return str(FAULT_LABELS[fault]) if fault else ""


@dataclass(frozen=True)
class OpinionStatus:
    course: Course
    done: int
    waiting: int
    faults: Counter[str]
    paused_until: datetime | None

    @classmethod
    def of(cls, course: Course, **within: object) -> "OpinionStatus":
        progress = OpinionProgress.objects.filter(question__assignment__course=course, **within)
        done = waiting = 0
        faults: Counter[str] = Counter()
        pauses = []
        for each in progress:
            done, waiting = done + each.done, waiting + each.waiting
            faults.update(each.faults)
            if each.waiting:
                pauses.append(each.paused_until)
        is_paused = pauses and all(until and until > timezone.now() for until in pauses)
        return cls(course, done, waiting, faults, pauses[0] if is_paused else None)

    @property
    def total(self) -> int:
        return self.done + self.waiting + self.faults.total()

    @property
    def failed(self) -> int:
        return self.faults.total()

    @property
    def failures(self) -> list[tuple[str, int]]:
        return [(str(FAULT_LABELS[fault]), count) for fault, count in self.faults.most_common()]

    @property
    def is_sending(self) -> bool:
        return may_send(self.course)

    @property
    def can_pause(self) -> bool:
        return bool(self.waiting) and self.is_sending and not self.paused_until

    @property
    def is_arriving(self) -> bool:
        """Whether the suggestions will move again within seconds."""
        return self.can_pause and not self.problem

    @cached_property
    def problem(self) -> str:
        return site_problem() if self.waiting else ""
