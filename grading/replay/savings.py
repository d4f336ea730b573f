from collections.abc import Iterable
from dataclasses import dataclass

from courses.models import Assignment
from grading.models import Replay


@dataclass(frozen=True)
class Saving:
    """The replays of some assignments, as one result."""

    replays: list[Replay]

    @property
    def is_waiting(self) -> bool:
        return any(each.state == Replay.Stage.WAITING for each in self.replays)

    @property
    def percent_done(self) -> int:
        return sum(each.percent_done for each in self.replays) // len(self.replays)

    @property
    def done(self) -> list[Replay]:
        return [each for each in self.replays if each.state == Replay.Stage.DONE and each.answers]

    @property
    def counts(self) -> dict[str, int]:
        names = ("available", "answers", "read", "copied", "accepted", "off")
        counts = {name: sum(getattr(each, name) for each in self.done) for name in names}
        return counts | {"blank": counts["answers"] - counts["read"] - counts["copied"] - counts["accepted"]}


def saving_in(assignments: Iterable[Assignment]) -> Saving | None:
    replays = Replay.objects.filter(assignment__in=assignments).select_related("assignment").order_by("pk")
    return Saving(list(replays)) if replays else None
