"""A question's rubric and its markers' ticks, as the scorer takes them."""

from collections.abc import Sequence

from courses.models import Question
from grading.models import QuestionRubric, Reassessment, Suggestion, judged_ticks
from grading.pipeline.inputs import AnswerRow
from grading.pipeline.requests import request_scoring
from grading.pipeline.suggestions import NO_UNAIDED
from grading.pipeline.trials import try_again
from grading.scoring.rubric.items import Rubric


def rubric_to_score(question: Question) -> Rubric[float] | None:
    rubric = QuestionRubric.of(question)
    return rubric.for_scorer().in_credits() if rubric else None


def with_verdicts(rows: Sequence[AnswerRow], question: Question) -> list[AnswerRow]:
    ticks = judged_ticks(question.pk)
    return [
        row._replace(ticked=own.ticked, unticked=own.unticked) if (own := ticks.get(row.answer_id)) else row
        for row in rows
    ]


def rescore_with_new_rubric(question_id: int) -> None:
    """Inside the action that changes a question's rubric."""
    Reassessment.objects.filter(answer__question=question_id).delete()
    try_again([question_id])
    request_scoring([question_id])


def forget_unaided(question_id: int) -> None:
    """When an edit has moved marks. What was suggested before them counts the items' old points."""
    suggestions = Suggestion.objects.filter(answer__question=question_id)
    marked = suggestions.filter(answer__mark__isnull=False)
    suggestions.filter(key__in=marked.values("key")).update(**NO_UNAIDED)
