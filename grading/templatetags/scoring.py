from dataclasses import dataclass
from typing import Any

from django import template

from grading.models import Worker
from grading.pipeline import status

register = template.Library()


@dataclass(frozen=True)
class ScoringState:
    waiting: int
    worker: Worker | None  # the latest heard from


@register.simple_tag(takes_context=True)
def scoring_state(context: Any) -> ScoringState:
    waiting = status.backlog(question__assignment__course=context.request.course).answers
    return ScoringState(waiting, status.workers().first())
