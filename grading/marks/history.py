"""What a decision replaced, read from the history of its marks and of their rubrics."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple
from uuid import UUID

from grading.marks.content import Amendment, MarkContent, PointsChange
from grading.models import MarkChange, QuestionRubric, RubricChange, load_ticks


class PastRubricEdit(NamedTuple):
    last_mark_change: int
    before: QuestionRubric
    after: QuestionRubric


def marks_replaced_by(decision: UUID, question_ids: Collection[int]) -> dict[int, Amendment]:
    """By answer, the mark from before that decision, wherever the decision still stands and there was one."""
    histories = defaultdict(list)
    for change in MarkChange.objects.filter(answer__mark__decision=decision):
        histories[change.answer_id].append(change)
    since_replaced = []
    for history in histories.values():
        start = [change.decision for change in history].index(decision)
        if start and history[start - 1].points is not None:
            since_replaced.append(history[start - 1 :])
    load_ticks([history[0] for history in since_replaced])
    edits = _rubric_edits(question_ids) if any(history[0].ticks for history in since_replaced) else []
    replaced = {}
    for earlier, *since in since_replaced:
        replaced[earlier.answer_id] = Amendment(earlier, _as_it_would_be_now(earlier, since, edits))
    return replaced


def _rubric_edits(question_ids: Collection[int]) -> list[PastRubricEdit]:
    """Those that can move marks. When the question's points change, marks follow those and not the items."""
    edits = []
    for change in RubricChange.objects.filter(question__in=question_ids):
        before, after = map(QuestionRubric.from_snapshot, (change.before, change.after))
        if before.maximum == after.maximum:
            edits.append(PastRubricEdit(change.last_mark_change, before, after))
    return edits


def _as_it_would_be_now(
    earlier: MarkChange, since: Sequence[MarkChange], edits: Sequence[PastRubricEdit]
) -> MarkContent:
    """Had it stood, the mark would have followed the question's points and its rubric."""
    content, out_of = MarkContent.of(earlier), earlier.out_of
    waiting = [edit for edit in edits if edit.last_mark_change >= earlier.pk]
    for later in since:
        while waiting and waiting[0].last_mark_change < later.pk:
            edit = waiting.pop(0)
            content = content.after_edit(edit.before, edit.after)
        if later.out_of != out_of:
            change = PointsChange(out_of, later.out_of, later.is_scaled)
            content, out_of = change.convert_mark(content), later.out_of
    for edit in waiting:
        content = content.after_edit(edit.before, edit.after)
    return content
