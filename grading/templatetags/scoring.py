from dataclasses import dataclass
from typing import Any

from django import template

from grading.models import Worker
from grading.pipeline import status
from grading.pipeline.failures import Failure, failures

register = template.Library()


@dataclass(frozen=True)
class ScoringState:
    waiting: int
    worker: Worker | None  # the latest heard from
    failures: list[Failure]


@register.simple_tag(takes_context=True)
def scoring_state(context: Any) -> ScoringState:
    """Of the page's question or, without one, of its assignment or its course."""
    if question := context.get("question"):
        within = {"question": question}
    elif assignment := context.get("assignment"):
        within = {"question__assignment": assignment}
    else:
        within = {"question__assignment__course": context.request.course}
    waiting = status.backlog(**within).answers
    return ScoringState(waiting, status.workers().first(), failures(**within))
