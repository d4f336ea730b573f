"""What an import does with a file's rubric. A rubric that is in the course is never changed."""

from collections.abc import Collection
from dataclasses import dataclass, field
from decimal import Decimal

from courses.formats.contents import FileQuestion
from courses.formats.messages import Message, gettext_noop, say
from courses.formats.rubric_cells import FileRubric
from courses.models import Question
from courses.models.assignments import MAX_TEXT
from courses.points import CENT, MAX_POINTS, round_points
from grading.models import QuestionRubric, Ticks
from grading.models.rubrics import MAX_GROUP_NAME, MAX_ITEM_TEXT
from grading.scoring.rubric import items as scorer
from grading.transfer.plan_people import TOO_LONG


@dataclass(slots=True)
class RubricPlan:
    rubric: scorer.Rubric[Decimal] | None = None  # with the file's numbers as ids; none: it is left out
    is_new: bool = False
    item_ids: list[int] = field(default_factory=list)  # in the file's order, once they are stored
    notes: str = ""  # to add
    hides: bool = False

    @property
    def caps(self) -> list[tuple[str, Decimal]]:
        return list(self.rubric.caps.items()) if self.rubric else []

    def ticks(self, numbers: Collection[int]) -> Ticks:
        return Ticks.among(self.item_ids, [self.item_ids[number - 1] for number in numbers])

    def own_comment(self, comment: str, numbers: Collection[int]) -> str:
        """An exported comment begins with the ticked deductions and comments, which a mark adds by itself."""
        assert self.rubric
        for item in self.rubric.items:
            if item.id in numbers and item.points <= 0 and f"{comment}\n".startswith(f"{item.text}\n"):
                comment = comment.removeprefix(item.text).lstrip()
        return comment


def plan_rubric(source: FileQuestion, question: Question, skipped: list[Message]) -> RubricPlan:
    plan = RubricPlan()
    if not (source.rubric or source.marking_notes or source.hides_rubric):
        return plan
    stored = QuestionRubric.of(question) if question.pk else None
    plan.hides = source.hides_rubric and not (stored is not None and stored.is_hidden)
    plan.notes = _notes_to_add(source, "" if stored is None else stored.notes, skipped)
    if not source.rubric:
        return plan
    if fault := _fault(source.rubric, question):
        skipped.append(fault)
        return plan
    rubric = _as_rubric(source.rubric, question.points)
    if not stored:
        plan.rubric, plan.is_new = rubric, True
    elif (item_ids := _same_items(rubric, stored.for_scorer())) is not None:
        plan.rubric, plan.item_ids = rubric, item_ids
    else:
        template = gettext_noop(
            "“%(name)s” already has another rubric, which stays. The file’s rubric and ticks are left out."
        )
        skipped.append(say(template, name=question.text))
    return plan


def _notes_to_add(source: FileQuestion, stored: str, skipped: list[Message]) -> str:
    notes = source.marking_notes
    if len(notes) > MAX_TEXT:
        skipped.append(say(TOO_LONG, text=notes, limit=MAX_TEXT))
        return ""
    if notes and stored and notes.split() != stored.split():
        template = gettext_noop(
            "“%(name)s” already has notes for markers, which stay. The file’s are left out."
        )
        skipped.append(say(template, name=source.text))
    return "" if stored else notes


def _fault(rubric: FileRubric, question: Question) -> Message | None:
    for item in rubric.items:
        if len(item.text) > MAX_ITEM_TEXT or len(item.group) > MAX_GROUP_NAME:
            template = gettext_noop(
                "The rubric of “%(name)s” and its ticks are left out: "
                "the item “%(text)s” or the name of its group is too long."
            )
            return say(template, name=question.text, text=item.text)
        if abs(item.points) > question.points:
            template = gettext_noop(
                "The rubric of “%(name)s” and its ticks are left out: "
                "the item “%(text)s” has more points than the question."
            )
            return say(template, name=question.text, text=item.text)
    return None


def _as_rubric(rubric: FileRubric, maximum: Decimal) -> scorer.Rubric[Decimal]:
    items = [
        scorer.ItemInput(number, item.text.replace("\r\n", "\n"), round_points(item.points), item.group)
        for number, item in enumerate(rubric.items, 1)
    ]
    caps = {group: max(CENT, round_points(min(cap, MAX_POINTS))) for group, cap in rubric.caps.items()}
    return scorer.Rubric(items, maximum, caps)


def _same_items(rubric: scorer.Rubric[Decimal], stored: scorer.Rubric[Decimal]) -> list[int] | None:
    """The stored id of each item, if the two rubrics differ only in their order and their groups' names."""

    def traits(item: scorer.ItemInput[Decimal], owner: scorer.Rubric[Decimal]) -> tuple[object, ...]:
        return item.text.split(), item.points, owner.caps.get(item.group)

    unmatched, item_ids = list(stored.items), []
    for item in rubric.items:
        match = next((each for each in unmatched if traits(each, stored) == traits(item, rubric)), None)
        if match is None:
            return None
        unmatched.remove(match)
        item_ids.append(match.id)
    return None if unmatched else item_ids
