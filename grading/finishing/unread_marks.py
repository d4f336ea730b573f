"""The marks that accepting would give, and the levels of mark among them that still need a reason."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from courses.models import Answer, Assignment, Question
from grading.finishing.outlook import AssignmentOutlook, SureAnswer
from grading.marks.alike import precedents_of
from grading.marks.breakdown import lacks_reason
from grading.marks.content import MarkContent
from grading.marks.displayed_suggestion import suggested_points
from grading.models import QuestionRubric, Suggestion, Ticks, UnreadReason
from grading.models.suggestions import read_ticks

EXAMPLES = 3

LevelKey = tuple[int, Decimal]  # a question's id, and points


class UnreadMark(NamedTuple):
    answer: SureAnswer
    content: MarkContent
    lacks_reason: bool

    @property
    def level(self) -> LevelKey:
        return self.answer.question_id, self.content.points


@dataclass(frozen=True)
class Reasons:
    """What the instructor tells the students whose unread answers lose points."""

    texts: Mapping[LevelKey, str] = field(default_factory=dict)
    shows_reference: bool = False  # wherever there is no text


class UnreadLevel(NamedTuple):
    """The answers to one question that get the same points, with no reason yet."""

    question: Question
    points: Decimal
    size: int
    examples: list[str]  # the commonest wordings

    @property
    def key(self) -> LevelKey:
        return self.question.pk, self.points


def unread_marks(outlook: AssignmentOutlook, questions: Mapping[int, Question]) -> list[UnreadMark]:
    rubrics = QuestionRubric.of_each(questions.values())
    precedents = precedents_of({answer.pk: answer.key for answer in outlook.sure}, questions)
    with_items = [pk for pk, rubric in rubrics.items() if rubric]
    unmarked = Suggestion.objects.filter(answer__question__in=with_items, answer__mark=None)
    stored_ticks = dict(unmarked.exclude(ticks="").values_list("pk", "ticks"))

    @cache
    def is_unexplained(question_id: int, content: MarkContent) -> bool:
        return lacks_reason(rubrics[question_id], content)

    @cache
    def suggested(question_id: int, mark: float, ticks: str) -> tuple[MarkContent, bool]:
        points = suggested_points(questions[question_id], mark)
        content = MarkContent(points, ticks=_suggested_ticks(rubrics[question_id], ticks))
        return content, is_unexplained(question_id, content)

    marks = []
    for answer in outlook.sure:
        assert answer.mark is not None
        precedent = precedents.get(answer.pk)
        if precedent and precedent.is_conflict:
            continue  # its flag is turned off, but there is still no one mark to copy
        if precedent and precedent.mark:
            content = MarkContent.of(precedent.mark)
            marks.append(UnreadMark(answer, content, is_unexplained(answer.question_id, content)))
        else:
            ticks = stored_ticks.get(answer.pk, "")
            marks.append(UnreadMark(answer, *suggested(answer.question_id, answer.mark, ticks)))
    return marks


def _suggested_ticks(rubric: QuestionRubric, stored: str) -> Ticks:
    live = {item.pk for item in rubric.live}
    ticks = [tick for tick in read_ticks(stored) if tick.item in live]
    return Ticks.among({tick.item for tick in ticks}, {tick.item for tick in ticks if tick.is_ticked})


def levels_of(
    answers: Iterable[tuple[int, LevelKey, Hashable]], questions: Mapping[int, Question]
) -> list[UnreadLevel]:
    """By question, and the highest points first. Each answer is its id, its level and its wording."""
    wordings: dict[LevelKey, dict[Hashable, list[int]]] = {}
    for pk, level, wording in answers:
        wordings.setdefault(level, {}).setdefault(wording, []).append(pk)
    shown = {}
    for key, equals in wordings.items():
        shown[key] = [ids[0] for ids in sorted(equals.values(), key=len, reverse=True)[:EXAMPLES]]
    examples = Answer.objects.only("text").in_bulk([pk for ids in shown.values() for pk in ids])
    levels = []
    for (question_id, points), equals in wordings.items():
        texts = [examples[pk].text for pk in shown[question_id, points]]
        levels.append(UnreadLevel(questions[question_id], points, sum(map(len, equals.values())), texts))
    return sorted(levels, key=lambda level: (level.question.position, -level.points))


def remembered_reasons(assignment: Assignment) -> Reasons:
    stored = UnreadReason.objects.filter(question__assignment=assignment).select_related("question")
    texts = {(one.question_id, one.points): one.text for one in stored if one.out_of == one.question.points}
    return Reasons(texts, "" in texts.values())
