"""A suggestion as a marker reads it."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Self

from courses.models import Answer, Course, Question
from courses.points import round_points
from grading.marks.alike import suggestion_of
from grading.marks.content import MarkContent
from grading.marks.flag_labels import FLAG_LABELS, MUTABLE_FLAGS
from grading.models import NO_TICKS, QuestionRubric, Ticks
from grading.models.suggestions import Scored
from grading.pipeline.earlier import teaching_marks
from grading.scoring.rubric.items import SuggestedTick
from grading.scoring.stopping import MOST_RISK


def is_calibrated(course: Course) -> bool:
    """Whether the scorer has any mark to learn this course's strictness from."""
    return teaching_marks(course.pk).exists()


def suggested_points(question: Question, mark: float) -> Decimal:
    """The points that a suggested mark gives. They are between steps only if a person gave such a mark."""
    return round_points(question.points * Decimal(f"{mark:.6f}"))


@dataclass(frozen=True)
class DisplayedSuggestion:
    question: Question
    suggestion: Scored
    credit: float | None  # the mean
    mark: float | None  # the likeliest credit, which is the one offered
    risk: float | None
    revision: int = 0  # of the question, behind that credit
    mutable_flags = MUTABLE_FLAGS

    @classmethod
    def on(cls, answer: Answer, question: Question) -> Self | None:
        """The scorer repeats a mark once it has learnt it, so this gives what it says without it."""
        suggestion = suggestion_of(answer)
        if not (suggestion and answer.text):
            return None
        if suggestion.credit is None:
            return cls(question, suggestion, None, None, None, suggestion.revision)
        unaided = suggestion.unaided_credit, suggestion.unaided_mark, suggestion.unaided_risk
        return cls(question, suggestion, *unaided, suggestion.revision)

    @property
    def points(self) -> Decimal | None:
        return None if self.mark is None else suggested_points(self.question, self.mark)

    @cached_property
    def ticks(self) -> dict[int, SuggestedTick]:
        """By item. An item added since the last refresh has none."""
        return {tick.item: tick for tick in self.suggestion.tick_list}

    def content(self, rubric: QuestionRubric, verdicts: Ticks = NO_TICKS) -> MarkContent | None:
        """The mark that accepting gives an unmarked answer. People's verdicts on single items come first."""
        if self.points is None:
            return None
        known = [item.pk for item in rubric.live if item.pk in self.ticks]
        suggested = Ticks.among(known, [pk for pk in known if self.ticks[pk].is_ticked])
        ticks = verdicts.over(suggested)
        if not rubric.adds_points:
            return MarkContent(min(self.points, rubric.points_of(ticks.ticked)), ticks=ticks)
        if not any(rubric.items[pk].points > 0 for pk in known):
            return MarkContent(self.points)  # scored before the rubric was written, or by STS alone
        # Just after Undo the ticks are still those of the undone mark, and `self.mark` was made without it.
        is_one_mark = self.mark == self.suggestion.mark
        if is_one_mark and not verdicts and all(self.ticks[pk].is_decided for pk in known):
            # It repeats a person's mark, which may hold an adjustment.
            return MarkContent(self.points, ticks=suggested)
        return MarkContent.from_ticks(rubric, ticks)

    @property
    def is_unsure(self) -> bool:
        return self.mark is not None and (self.risk is None or self.risk > MOST_RISK)

    @property
    def has_failed(self) -> bool:
        return self.suggestion.credit is None

    @property
    def is_stale(self) -> bool:
        return self.revision != self.question.revision

    @property
    def flags(self) -> dict[str, str]:
        raised = (flag for flag in self.suggestion.flag_list if flag not in self.question.muted_flags)
        return {flag.value: str(FLAG_LABELS[flag]) for flag in raised}
