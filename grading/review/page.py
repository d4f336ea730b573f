"""Everything that a marker has in view with one answer."""

from collections.abc import Collection
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.db.models import prefetch_related_objects

from courses.models import Answer, Reference
from grading.marks import alike
from grading.marks.content import MarkContent
from grading.marks.displayed_suggestion import is_calibrated
from grading.marks.student_labels import label_of
from grading.models import (
    NO_TICKS,
    MarkChange,
    MarkKind,
    QuestionRubric,
    RubricItem,
    Ticks,
    Visit,
    load_ticks,
    verdict_ticks,
)
from grading.pipeline.explanations import explain
from grading.review.highlights import highlighted
from grading.review.item_lines import ItemLine, item_lines
from grading.review.queue import Queue, open_elsewhere
from grading.review.snapshot import PageSnapshot, worths_of
from grading.scoring.rubric.items import SuggestedTick

MOST_BUTTONS = 9  # a question with more steps than this has only the field


class ReviewPage:
    def __init__(self, queue: Queue, answer: Answer, visit: Visit) -> None:
        request, visible = queue.request, queue.visible
        self.request, self.answer, self.visit, self.question = request, answer, visit, answer.question
        self.student = label_of(answer.submission, request.course)
        self.rubric = QuestionRubric.of(self.question)
        self.hides_mark = visible.hides_mark(answer)
        self.mark = None if self.hides_mark else alike.mark_of(answer)
        self.is_sampled = answer.pk in visible.sampled_ids
        self.hides_suggestion = visible.hides(answer.pk)
        self.displayed = visible.displayed(answer, self.question)
        self.is_markable = bool(answer.text) and answer.is_current and not self.hides_mark
        equals = alike.equals_of(self.question, [answer]) if self.is_markable else []
        spelling = alike.spelling_in(self.question, answer.text)
        copies = alike.by_spelling(self.question, equals).get(spelling, [])
        self.equal_count = len(alike.following(self.mark, copies))
        marks = [] if self.mark or self.is_sampled else map(alike.mark_of, equals)
        precedent = alike.Precedent.of(self.question, answer.text, marks)
        self.precedent, self.is_conflict = precedent.mark, precedent.is_conflict
        self.precedent_difference = precedent.difference
        self.group: list[alike.Spelling] = []
        if self.is_markable and not self.is_sampled:
            self.group = alike.other_spellings(answer, equals) + alike.group_of(answer, visible.sampled_ids)
        prefetch_related_objects([self.question], "references")
        self.explanation = explain(answer) if self.displayed else None
        similar = self.explanation.similar if self.explanation else []
        self.similar = [one for one in similar if not visible.hides_mark(one)]

    @cached_property
    def verdicts(self) -> Ticks:
        """What people decided for this answer while they marked one item across many."""
        if not self.rubric:
            return NO_TICKS
        ticks = verdict_ticks([self.answer.pk]).get(self.answer.pk, NO_TICKS)
        live = {item.pk for item in self.rubric.live}
        return Ticks(ticks.ticked & live, ticks.unticked & live)

    @cached_property
    def start(self) -> MarkContent | None:
        """What the form starts from: the answer's mark, an equal answer's, or the suggestion."""
        if mark := self.mark or self.precedent:
            return MarkContent.of(mark)
        if self.displayed and not self.is_conflict:
            return self.displayed.content(self.rubric, self.verdicts)
        return None

    @property
    def start_ticks(self) -> Ticks:
        if self.start and (self.mark or self.start.ticks):
            return self.start.ticks
        return NO_TICKS if self.precedent else self.verdicts

    @cached_property
    def items(self) -> list[RubricItem]:
        return self.rubric.offered(self.start_ticks)

    @cached_property
    def is_sum_of_ticks(self) -> bool:
        """Otherwise the marker gives points, and the ticked deductions come off them."""
        return any(item.points > 0 for item in self.items)

    @cached_property
    def start_total(self) -> Decimal | None:
        """The points that ticking moves, before they are held in range. None for points given as a whole."""
        if not (self.start and self.is_sum_of_ticks) or self.start.is_whole(self.rubric):
            return None
        return self.start.points + self.start.cut_off

    @property
    def suggested_ticks(self) -> dict[int, SuggestedTick]:
        return self.displayed.ticks if self.displayed else {}

    @property
    def awaits_ticks(self) -> bool:
        """Whether the suggestion is older than the rubric, so that its points are no sum of these items."""
        if not (self.is_sum_of_ticks and self.displayed and self.displayed.suggestion.method == "adaptive"):
            return False
        return not any(item.points > 0 and item.pk in self.suggested_ticks for item in self.items)

    def lines(self, ticked: Collection[int], added_ids: Collection[int]) -> list[ItemLine]:
        is_judged = self.precedent or (self.mark and self.mark.is_judged)
        decided = Ticks(frozenset(added_ids)).over(self.start_ticks if is_judged else self.verdicts)
        return item_lines(
            self.items, self.answer.text, self.suggested_ticks, decided, self.start_ticks, ticked
        )

    @property
    def offer(self) -> Decimal | None:
        """The points on Accept, before deductions: an equal answer's mark or the suggestion."""
        if self.is_sum_of_ticks:
            return None
        if not self.mark:
            return self.start_own_points
        return self.displayed.points if self.displayed else None

    @property
    def accepts_start(self) -> bool:
        """Whether Accept gives a mark that has its own ticks, and moves only as they are changed."""
        return bool(self.start and not self.mark and (self.precedent or self.start.ticks.ticked))

    @property
    def accepted_points(self) -> Decimal | None:
        return self.start.points if self.start and self.accepts_start else self.offer

    @property
    def is_routine(self) -> bool:
        """Whether the page leads to Accept. It does not over a flag, a doubt or a person's mark."""
        if self.offer is None or self.mark or (self.displayed and self.displayed.flags):
            return False
        return bool(self.precedent or (self.displayed and not self.displayed.is_unsure))

    @property
    def is_unread(self) -> bool:
        return bool(self.mark and self.mark.kind == MarkKind.BULK)

    @cached_property
    def has_kept_points(self) -> bool:
        """Whether the mark is not its points less its deductions, as when the question's points fell."""
        if not (self.mark and self.start) or self.is_sum_of_ticks:
            return False
        anew = MarkContent(self.start.before_deductions(self.rubric)).with_ticks(
            self.rubric, self.start.ticks
        )
        return anew.points != self.start.points

    @property
    def start_own_points(self) -> Decimal | None:
        return self.start.before_deductions(self.rubric) if self.start else None

    @property
    def token(self) -> str:
        displayed, has_seen = (
            self.displayed,
            self.visit.saw_suggestion or (self.mark and not self.mark.is_blind),
        )
        seen = PageSnapshot(
            out_of=str(self.question.points),
            revision=displayed.revision if displayed else self.question.revision,
            decision=str(self.mark.decision) if self.mark else None,
            credit=displayed.credit if displayed else None,
            method=displayed.suggestion.method if displayed else "",
            offer=None if self.offer is None else str(self.offer),
            is_precedent=bool(self.precedent),
            is_blind=not (displayed or has_seen or self.precedent),
            kept=str(self.start_own_points) if self.start and self.has_kept_points else None,
            member_ids=[spelling.answer.pk for spelling in self.group],
            item_ids=[item.pk for item in self.items],
            worths=worths_of(self.rubric, [item.pk for item in self.items]),
            is_sum_of_ticks=self.is_sum_of_ticks,
            start_ticked=sorted(self.start_ticks.ticked),
            start_total=None if self.start_total is None else str(self.start_total),
        )
        return seen.sign(self.answer.pk)

    @property
    def initial(self) -> dict[str, Any]:
        start, points = self.start, None
        if self.is_sum_of_ticks:
            if start and self.start_total is None and (self.mark or self.precedent):
                points = start.points
        elif self.mark and not self.has_kept_points:
            points = self.start_own_points
        comment = start.own_comment if start else ""
        return {"points": points, "comment": comment, "saved": sorted(self.start_ticks.ticked)}

    @property
    def steps(self) -> list[Decimal]:
        most, step = self.question.points, self.question.step_size
        count = -(-int(most * 100) // int(step * 100))
        return [*(step * n for n in range(count)), most] if count < MOST_BUTTONS else []

    @cached_property
    def references(self) -> list[Reference]:
        """The one that the answer is measured against comes first."""
        closest = self.explanation and self.explanation.reference
        return sorted(self.question.references.all(), key=lambda reference: reference != closest)

    @cached_property
    def texts(self) -> tuple[str, str]:
        """The answer and the first reference, with their shared key words where those help."""
        reference = self.references[0].text if self.references else ""
        is_plain = self.hides_suggestion or self.is_sum_of_ticks or self.question.is_code
        if is_plain or not (reference and self.answer.text):
            return self.answer.text, reference
        return highlighted(self.answer.text, reference, self.question.text, self.request.course.language)

    @property
    def is_calibrated(self) -> bool:
        return is_calibrated(self.request.course)

    @cached_property
    def other_viewer(self) -> Visit | None:
        return Visit.objects.filter(open_elsewhere(self.request.enrolment), answer=self.answer).first()

    @property
    def history(self) -> list[tuple[MarkChange, list[RubricItem]]]:
        if self.hides_mark:
            return []
        changes = list(self.answer.mark_changes.select_related("changed_by").reverse())
        load_ticks(changes)
        return [(change, self.rubric.ticked(change.ticks)) for change in changes]
