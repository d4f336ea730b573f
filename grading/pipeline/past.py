"""The marks that an unchanged question was given before it was copied. Only workers read their texts."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from courses.models import Answer, Question
from grading.models import JUDGED_KINDS
from grading.pipeline.earlier import unchanged_earlier_questions
from grading.pipeline.features import Loaded
from grading.pipeline.inputs import AnswerRow, rows_of
from grading.pipeline.rubrics import rubric_to_score, with_verdicts
from grading.scoring.rubric.items import Rubric, points_of
from grading.scoring.types import PastExample

MOST_PAST = 300  # the latest marks, so that a refresh does not grow slower with every term


@dataclass
class Past:
    rows: list[AnswerRow] = field(default_factory=list)  # their ticks name the copy's items
    question_ids: list[int] = field(default_factory=list)

    def examples(self, loaded: Loaded) -> list[PastExample]:
        features, sentences = loaded
        return [
            PastExample(features[row.text], row.mark, sentences.get(row.text), row.ticked, row.unticked)
            for row in self.rows
            if row.text in features and row.mark is not None
        ]


def past_of(question: Question, rubric: Rubric[float] | None) -> Past:
    past = Past()
    for earlier in sorted(unchanged_earlier_questions(question), key=lambda each: -each.pk):
        marked = Answer.objects.markable().filter(question=earlier, mark__kind__in=JUDGED_KINDS)
        latest = marked.order_by("mark__is_copy", "-mark__made_at", "pk")[: MOST_PAST - len(past.rows)]
        if not (rows := rows_of(latest)):
            continue
        if rubric and (earlier_rubric := rubric_to_score(earlier)):
            rows = _under_rubric(with_verdicts(rows, earlier), earlier_rubric, rubric)
        past.rows += rows
        past.question_ids.append(earlier.pk)
    return past


def _under_rubric(rows: Iterable[AnswerRow], old: Rubric[float], new: Rubric[float]) -> list[AnswerRow]:
    """Ticks pass to the item of the same text. Where its points were edited, the marks move with them."""
    new_ids = {item.text: item.id for item in new.items}
    kept = {item.id: new_ids.pop(item.text) for item in old.items if item.text in new_ids}
    moved = []
    for row in rows:
        assert row.mark is not None
        ticked = frozenset(kept[pk] for pk in row.ticked & kept.keys())
        unticked = frozenset(kept[pk] for pk in row.unticked & kept.keys())
        change = 0.0
        if old.adds_points == new.adds_points:
            change = points_of(new, ticked) - points_of(old, row.ticked & kept.keys())
        moved.append(row._replace(mark=min(1, max(0, row.mark + change)), ticked=ticked, unticked=unticked))
    return moved
