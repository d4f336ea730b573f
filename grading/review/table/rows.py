"""The rows of the table: one for each set of answers that have the same spelling and the same mark."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property
from typing import NamedTuple

from django.db.models import Q, QuerySet

from courses.access import Request
from courses.models import Answer, Question
from grading.marks.alike import Precedent, mark_of, spelling_in
from grading.marks.blindness import VisibleSuggestions
from grading.marks.content import MarkContent
from grading.marks.differences import Difference, difference_of
from grading.marks.displayed_suggestion import DisplayedSuggestion
from grading.marks.student_labels import label_of
from grading.models import NO_TICKS, Mark, MarkKind, QuestionRubric, Ticks, Visit, load_ticks, verdict_ticks
from grading.review.table.snapshot import RowSnapshot, comment_digest, mark_digest, worths_digest
from grading.scoring.equality import equality_key


class Member(NamedTuple):
    """As little of an answer as it takes to find its row, since a whole class is loaded."""

    pk: int
    text: str
    key: str | None
    points: Decimal | None
    comment: str | None
    tick_set_id: int | None
    is_excused: bool


class ShownTick(NamedTuple):
    number: str  # in the rubric beside the table
    text: str
    is_ticked: bool
    is_doubtful: bool


@dataclass
class TableRow:
    question: Question
    answer: Answer  # the first, which stands for them all
    answer_ids: list[int]
    student: str
    displayed: DisplayedSuggestion | None
    precedent: Precedent
    is_sampled: bool
    saw_suggestion: bool  # on the review page
    rubric: QuestionRubric
    verdicts: Ticks
    difference: Difference | None  # from another spelling on this page

    @cached_property
    def mark(self) -> Mark | None:
        return mark_of(self.answer)

    @property
    def shown_text(self) -> str:
        return (self.difference and self.difference.text) or self.answer.text

    @property
    def own_comment(self) -> str:
        return self.mark.marker_comment if self.mark else ""

    @property
    def saved_comment_text(self) -> str:
        return self.mark.comment.removesuffix(self.own_comment).strip() if self.mark else ""

    @property
    def is_markable(self) -> bool:
        """An answer in an open sample gets its mark there."""
        return bool(self.answer.text) and not (self.answer.submission.excused or self.is_sampled)

    @cached_property
    def offer(self) -> Decimal | None:
        """The points that one click gives: those accepted unread, an equal answer's, or the suggestion."""
        if self.mark:
            return self.mark.points if self.mark.kind == MarkKind.BULK else None
        if self.precedent.mark:
            return self.precedent.mark.points
        return self.suggested.points if self.suggested else None

    @cached_property
    def suggested(self) -> MarkContent | None:
        """The suggestion with its ticks, where that is what is offered."""
        if self.mark or self.precedent.mark or self.precedent.is_conflict or not self.displayed:
            return None
        return self.displayed.content(self.rubric, self.verdicts)

    @cached_property
    def ticks(self) -> list[ShownTick]:
        """Of the mark, or else of the offer. Deductions and comments are listed only where ticked."""
        mark = self.mark or self.precedent.mark
        ticks = mark.ticks if mark else self.suggested.ticks if self.suggested else NO_TICKS
        suggested = self.displayed.ticks if self.suggested and self.displayed else {}
        shown = []
        for number, item in enumerate(self.rubric.live, 1):
            is_ticked, tick = item.pk in ticks.ticked, suggested.get(item.pk)
            if is_ticked and mark and item.points <= 0:
                continue  # its text is in the mark's comment
            if is_ticked or (item.points > 0 and item.pk in ticks.unticked):
                is_doubtful = bool(tick and tick.is_doubtful)
                shown.append(ShownTick(str(number), item.text, is_ticked, is_doubtful))
        return shown

    @cached_property
    def is_sure(self) -> bool:
        if self.mark or self.offer is None or not self.is_markable:
            return False
        shown = self.displayed
        if self.precedent.mark:
            return not (self.precedent.difference and shown and shown.flags)
        return bool(shown and not (shown.is_unsure or shown.flags or shown.is_stale))

    @property
    def token(self) -> str:
        displayed, mark, precedent = self.displayed, self.mark, self.precedent.mark
        ticks = self.suggested.ticks if self.suggested else NO_TICKS
        seen = RowSnapshot(
            answer_ids=self.answer_ids,
            out_of=str(self.question.points),
            mark=mark_digest(mark),
            points=str(mark.points) if mark else None,
            comment=comment_digest(self.own_comment),
            offer=None if self.offer is None else str(self.offer),
            is_sure=self.is_sure,
            precedent_id=precedent.pk if precedent else None,
            credit=displayed.credit if displayed else None,
            method=displayed.suggestion.method if displayed else "",
            revision=displayed.revision if displayed else self.question.revision,
            is_blind=not (displayed or precedent or self.saw_suggestion or (mark and not mark.is_blind)),
            ticked=sorted(ticks.ticked),
            unticked=sorted(ticks.unticked),
            worths=worths_digest(self.rubric, ticks),
        )
        return seen.sign(self.question.pk)


def group_equal(answers: QuerySet[Answer]) -> list[list[Member]]:
    """By their stored keys, each group in the place of its first answer."""
    fields = [
        "pk",
        "text",
        "suggestion__key",
        "mark__points",
        "mark__comment",
        "mark__tick_set",
        "submission__excused",
    ]
    groups = defaultdict(list)
    for member in map(Member._make, answers.values_list(*fields)):
        mark = member.points, member.comment, member.tick_set_id
        groups[member.key or member.text, mark, member.is_excused].append(member)
    return list(groups.values())


def load_rows(
    request: Request,
    question: Question,
    groups: Sequence[Sequence[Member]],
    visible: VisibleSuggestions,
    rubric: QuestionRubric,
) -> list[TableRow]:
    # Stored keys may be stale, so the texts decide which answers one mark reaches.
    key_of = cache(lambda text: equality_key(text, question.case_sensitive))
    equals = defaultdict(list)
    spellings: dict[str, dict[str, str]] = defaultdict(dict)  # by key, a text for each
    for place, group in enumerate(groups):
        for member in group:
            spelling = spelling_in(question, member.text)
            equals[place, spelling].append(member.pk)
            spellings[key_of(member.text)].setdefault(spelling, member.text)
    related = ("suggestion", "mark__marker", "submission__enrolment")
    answers = question.answers.select_related(*related).in_bulk([ids[0] for ids in equals.values()])
    marks_by_key = defaultdict(list)
    for mark in _marks_like(question, [group[0] for group in groups if group[0].points is None]):
        marks_by_key[key_of(mark.answer.text)].append(mark)
    visits = Visit.objects.filter(question=question, marker=request.enrolment, saw_suggestion=True)
    seen_ids = set(visits.values_list("answer", flat=True))
    load_ticks(
        [*map(mark_of, answers.values()), *(mark for marks in marks_by_key.values() for mark in marks)]
    )
    verdicts = verdict_ticks(list(answers)) if rubric else {}
    rows = []
    for (_, spelling), ids in equals.items():
        answer = answers[ids[0]]
        key = key_of(answer.text)
        others = [text for other, text in spellings[key].items() if other != spelling]
        is_sampled = answer.pk in visible.sampled_ids
        row = TableRow(
            question=question,
            answer=answer,
            answer_ids=ids,
            student=label_of(answer.submission, request.course),
            displayed=visible.displayed(answer, question),
            precedent=Precedent.of(
                question, answer.text, [] if mark_of(answer) or is_sampled else marks_by_key[key]
            ),
            is_sampled=is_sampled,
            saw_suggestion=not seen_ids.isdisjoint(ids),
            rubric=rubric,
            verdicts=verdicts.get(answer.pk, NO_TICKS),
            difference=difference_of(question, answer.text, others[0]) if others else None,
        )
        rows.append(row)
    return rows


def _marks_like(question: Question, members: Sequence[Member]) -> QuerySet:
    """The marks of answers that may equal one of these."""
    keys, texts = [member.key for member in members], [member.text for member in members]
    answers = question.answers.markable().filter(Q(suggestion__key__in=keys) | Q(text__in=texts))
    return Mark.objects.judged().filter(answer__in=answers).select_related("answer")
