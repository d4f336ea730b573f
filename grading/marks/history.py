"""What a decision replaced, read from the history of its marks."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from uuid import UUID

from grading.marks.content import Amendment, MarkContent, PointsChange
from grading.models import MarkChange, SavedComment


def marks_replaced_by(decision: UUID, saved: Mapping[int, SavedComment]) -> dict[int, Amendment]:
    """By answer, the mark from before that decision, wherever the decision still stands and there was one."""
    histories = defaultdict(list)
    for change in MarkChange.objects.filter(answer__mark__decision=decision):
        histories[change.answer_id].append(change)
    replaced = {}
    for answer_id, history in histories.items():
        start = [change.decision for change in history].index(decision)
        if start and (earlier := history[start - 1]).points is not None:
            replaced[answer_id] = Amendment(earlier, _as_it_would_be_now(earlier, history[start:], saved))
    return replaced


def _as_it_would_be_now(
    earlier: MarkChange, since: Sequence[MarkChange], saved: Mapping[int, SavedComment]
) -> MarkContent:
    """Had it stood, the mark would have followed the question's points and its saved comments."""
    content, out_of = MarkContent.of(earlier), earlier.out_of
    deductions = [Decimal(text) for text in earlier.deductions]
    for later in since:
        if later.out_of != out_of:
            change = PointsChange(out_of, later.out_of, later.is_scaled)
            content, out_of = change.convert_mark(content), later.out_of
            deductions = [change.convert(deduction) for deduction in deductions]
    if not deductions:
        return content
    carried = [saved[pk] for pk in content.saved_comment_ids]
    return content.with_saved_comments(carried, deducted_so_far=sum(deductions, Decimal(0)), most=out_of)
