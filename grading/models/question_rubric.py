"""A question's whole rubric, read at once."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from decimal import Decimal
from functools import cached_property
from typing import Any, Self

from courses.models import Question
from grading.models.rubrics import RubricGroup, RubricItem, RubricSettings
from grading.models.ticks import Ticks
from grading.scoring.rubric import items as scoring


class QuestionRubric:
    def __init__(self, question_id: int, maximum: Decimal, items: Iterable[RubricItem]) -> None:
        self.question_id, self.maximum = question_id, maximum
        self.items = {item.pk: item for item in _groups_together(items)}  # the retired ones too
        self.live = [item for item in self.items.values() if not item.is_retired]

    @classmethod
    def of(cls, question: Question) -> Self:
        return cls.of_each([question])[question.pk]

    @classmethod
    def of_each(cls, questions: Iterable[Question]) -> dict[int, Self]:
        points = {question.pk: question.points for question in questions}
        items = defaultdict(list)
        for item in RubricItem.objects.filter(question__in=points).select_related("group"):
            items[item.question_id].append(item)
        return {pk: cls(pk, maximum, items[pk]) for pk, maximum in points.items()}

    def __bool__(self) -> bool:
        return bool(self.live)

    @property
    def adds_points(self) -> bool:
        return any(item.points > 0 for item in self.live)

    @cached_property
    def settings(self) -> RubricSettings:
        stored = RubricSettings.objects.filter(pk=self.question_id).first()
        return stored or RubricSettings(question_id=self.question_id)

    @property
    def notes(self) -> str:
        return self.settings.notes

    @property
    def is_hidden(self) -> bool:
        return self.settings.is_hidden

    def ticked(self, ticks: Ticks) -> list[RubricItem]:
        return [item for pk, item in self.items.items() if pk in ticks.ticked]

    def offered(self, ticks: Ticks) -> list[RubricItem]:
        """A retired item is offered only where it is ticked."""
        return [item for pk, item in self.items.items() if not item.is_retired or pk in ticks.ticked]

    def points_of(self, ticked: Collection[int]) -> Decimal:
        return scoring.points_of(self._for_scorer(self.offered(Ticks(frozenset(ticked)))), ticked)

    def for_scorer(self) -> scoring.Rubric[Decimal]:
        return self._for_scorer(self.live)

    def limited_to(self, item_ids: Collection[int]) -> scoring.Rubric[Decimal]:
        return self._for_scorer([item for pk, item in self.items.items() if pk in item_ids])

    def _for_scorer(self, items: list[RubricItem]) -> scoring.Rubric[Decimal]:
        plain, caps = [], {}
        for item in items:
            group = str(item.group.pk) if item.group else ""
            plain.append(scoring.ItemInput(item.pk, item.text, item.points, group))
            if item.group and item.group.cap is not None:
                caps[group] = item.group.cap
        return scoring.Rubric(plain, self.maximum, caps)

    def snapshot(self) -> dict[str, Any]:
        """As JSON, for the history."""
        items = []
        for pk, item in self.items.items():
            row = {"id": pk, "text": item.text, "points": f"{item.points:.2f}", "is_retired": item.is_retired}
            if group := item.group:
                cap = None if group.cap is None else f"{group.cap:.2f}"
                row["group"] = {"id": group.pk, "name": group.name, "cap": cap}
            items.append(row)
        return {"question": self.question_id, "maximum": f"{self.maximum:.2f}", "items": items}

    @classmethod
    def from_snapshot(cls, snapshot: dict[str, Any]) -> Self:
        items = []
        for row in snapshot["items"]:
            item = RubricItem(row["id"], text=row["text"], points=Decimal(row["points"]))
            item.is_retired = row["is_retired"]
            if group := row.get("group"):
                cap = None if group["cap"] is None else Decimal(group["cap"])
                item.group = RubricGroup(group["id"], name=group["name"], cap=cap)
            items.append(item)
        return cls(snapshot["question"], Decimal(snapshot["maximum"]), items)


def _groups_together(items: Iterable[RubricItem]) -> list[RubricItem]:
    """A group stands where its first item does."""
    runs = defaultdict(list)
    for item in items:
        runs[("group", item.group_id) if item.group_id else ("item", item.pk)].append(item)
    return [item for run in runs.values() for item in run]
