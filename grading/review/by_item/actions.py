"""Saving the ticks of an item's page, as one decision."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from courses.assignments.actions.locks import lock_questions
from courses.models import User
from grading.marks.alike import mark_of
from grading.marks.writer import record_verdicts
from grading.models import QuestionRubric, RubricItem, load_ticks
from grading.review.by_item.listing import verdicts_on
from grading.review.by_item.rows import ItemRowSnapshot, outcomes_of


class SavedVerdicts(NamedTuple):
    decision: UUID | None
    decided: int
    overtaken: int  # the answers left alone, since their rows no longer told the truth


@transaction.atomic
def save_verdicts(
    item: RubricItem, rows: Sequence[tuple[ItemRowSnapshot, bool]], marker: User, keep_points: bool
) -> SavedVerdicts:
    question = lock_questions([item.question_id])[item.question_id]
    rubric = QuestionRubric.of(question)
    item, standing = rubric.items[item.pk], verdicts_on(item)
    changed = {pk: (seen, tick) for seen, tick in rows if tick != seen.verdict for pk in seen.answer_ids}
    answers = list(question.answers.filter(pk__in=changed).select_related("mark"))
    load_ticks(list(filter(None, map(mark_of, answers))))
    verdicts, overtaken = {}, 0
    for answer in answers:
        seen, is_ticked = changed[answer.pk]
        if standing.get(answer.pk) == is_ticked:
            continue
        has_same_points = outcomes_of(mark_of(answer), item, rubric) == list(map(Decimal, seen.outcomes))
        if has_same_points and standing.get(answer.pk) == seen.verdict and not item.is_retired:
            verdicts[answer.pk] = is_ticked
        else:
            overtaken += 1
    decision = record_verdicts(item, verdicts, marker, keep_points=keep_points) if verdicts else None
    return SavedVerdicts(decision, len(verdicts), overtaken)
