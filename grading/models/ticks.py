"""Which rubric items a mark has, and which its marker saw and left."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import Self

from django.db import models

from courses.models import Question
from grading.models.rubrics import RubricItem


@dataclass(frozen=True)
class Ticks:
    """Ids of rubric items. An item in neither set has no verdict: no one has looked for it in this answer."""

    ticked: frozenset[int] = frozenset()
    unticked: frozenset[int] = frozenset()

    @classmethod
    def among(cls, shown: Iterable[int], ticked: Iterable[int]) -> Self:
        ids = frozenset(ticked)
        return cls(ids, frozenset(shown) - ids)

    def __bool__(self) -> bool:
        return bool(self.ticked or self.unticked)

    @property
    def decided(self) -> frozenset[int]:
        return self.ticked | self.unticked

    @property
    def digest(self) -> str:
        return sha256(repr((sorted(self.ticked), sorted(self.unticked))).encode()).hexdigest()

    def over(self, older: "Ticks") -> "Ticks":
        """These verdicts, and the older ones on any other items."""
        return Ticks(
            self.ticked | (older.ticked - self.unticked), self.unticked | (older.unticked - self.ticked)
        )

    def with_verdict(self, item_id: int, is_ticked: bool) -> "Ticks":
        return Ticks.among([item_id], [item_id] if is_ticked else []).over(self)


NO_TICKS = Ticks()


class TickSet(models.Model):
    """One combination of ticks. It never changes, so all marks and history entries that have it share it."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)


class Tick(models.Model):
    tick_set = models.ForeignKey(TickSet, models.CASCADE, related_name="ticks", db_index=False)
    item = models.ForeignKey(RubricItem, models.CASCADE, related_name="ticks")
    is_ticked = models.BooleanField()  # otherwise seen and left

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tick_set", "item"], name="one_tick_each")]


def ticks_by_set(tick_set_ids: Collection[int | None]) -> dict[int | None, Ticks]:
    wanted = {pk for pk in tick_set_ids if pk}
    if not wanted:
        return {None: NO_TICKS}
    rows = Tick.objects.filter(tick_set__in=wanted).values_list("tick_set", "item", "is_ticked")
    shown, ticked = defaultdict(list), defaultdict(list)
    for pk, item_id, is_ticked in rows:
        shown[pk].append(item_id)
        if is_ticked:
            ticked[pk].append(item_id)
    return {None: NO_TICKS} | {pk: Ticks.among(shown[pk], ticked[pk]) for pk in wanted}
