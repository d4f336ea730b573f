"""What the Compare page says of a set of marks."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from courses.models import Answer, User
from grading.reports.pairs import IMPORTED, Pairs
from grading.scoring.metrics import Agreement, agreement, bias
from grading.scoring.stopping import is_off

FEWEST = 10  # marks, below which a figure would mislead
LEVEL = 0.02  # of the points: a marker this near the suggestions is neither strict nor generous
LISTED = 10  # disagreements
GRID = 20  # the plot's cells along each side
SIDE = 240  # of the plot, in the units of its view box


class Dot(NamedTuple):
    x: int
    y: int
    radius: float


class Level(NamedTuple):
    """The answers with about the same mark."""

    mark: float
    answers: int
    suggested: float
    too_low: int
    too_high: int


class Offered(NamedTuple):
    """How many of the suggestions that markers see are the very mark, and how many are off."""

    exact: int
    off: int


class Strictness(NamedTuple):
    marker: str
    marks: int
    generosity: float | None  # the mean of mark minus suggestion; none for too few marks

    @property
    def gap(self) -> float:
        return abs(self.generosity or 0)


class Disagreement(NamedTuple):
    answer: Answer
    mark: float
    suggested: float


@dataclass(frozen=True)
class MarkComparison:
    pairs: Pairs
    full: float

    @property
    def has_enough(self) -> bool:
        return len(self.pairs) >= FEWEST

    def agreement(self) -> Agreement:
        return agreement(self.pairs.suggested, self.pairs.mark, self.pairs.step)

    def percent_close(self) -> int:
        return 100 * (len(self.pairs) - self.offered.off) // len(self.pairs)

    @cached_property
    def offered(self) -> Offered:
        exact = np.isclose(self.pairs.mark, self.pairs.offered)
        off = is_off(self.pairs.mark / self.full, self.pairs.offered / self.full)
        return Offered(int(exact.sum()), int(off.sum()))

    def methods(self) -> list[tuple[str, Agreement]]:
        """Each on the very same answers."""
        pairs = self.pairs[np.isfinite(self.pairs.sts + self.pairs.cosine)]
        scores = {_("Suggestion"): pairs.suggested, _("STS"): pairs.sts, _("Cosine"): pairs.cosine}
        if len(pairs) < FEWEST:
            return []
        return [(name, agreement(score, pairs.mark, pairs.step)) for name, score in scores.items()]

    def dots(self) -> list[Dot]:
        """One for each cell of the plot that holds answers, with an area that grows with their number."""
        x, y = (
            np.rint(GRID * each / self.full).astype(int) for each in (self.pairs.mark, self.pairs.suggested)
        )
        cells, counts = np.unique(x * (GRID + 1) + y, return_counts=True)
        radii = np.maximum(2, np.sqrt(counts / max(counts.max(), 6)) * 11).round(1)
        size = SIDE // GRID
        return [
            Dot(cell // (GRID + 1) * size, SIDE - cell % (GRID + 1) * size, radius)
            for cell, radius in zip(cells.tolist(), radii.tolist(), strict=True)
        ]

    def levels(self) -> list[Level]:
        tenths, sides = np.rint(10 * self.pairs.mark / self.full), self._sides()
        return [
            Level(
                float(self.pairs.mark[here].mean()),
                int(here.sum()),
                float(self.pairs.suggested[here].mean()),
                int(np.sum(sides[here] < 0)),
                int(np.sum(sides[here] > 0)),
            )
            for here in (tenths == tenth for tenth in np.unique(tenths))
        ]

    def markers(self) -> list[Strictness]:
        ids = np.unique(self.pairs.marker).tolist()
        names = {pk: str(user) for pk, user in User.objects.in_bulk(ids).items()} | {IMPORTED: _("Imported")}
        rows = []
        for pk in ids:
            own = self.pairs[self.pairs.marker == pk]
            generosity = bias(own.mark, own.suggested) if len(own) >= FEWEST else None
            if generosity and abs(generosity) < LEVEL * self.full:
                generosity = 0
            rows.append(Strictness(names.get(pk, _("A former marker")), len(own), generosity))
        return rows

    def disagreements(self) -> list[Disagreement]:
        far = self.pairs[self._sides() != 0]
        worst = far[np.argsort(-np.abs(far.suggested - far.mark), kind="stable")[:LISTED]]
        answers = Answer.objects.select_related("question__assignment").in_bulk(worst.answer.tolist())
        rows = zip(worst.answer.tolist(), worst.mark.tolist(), worst.suggested.tolist(), strict=True)
        return [Disagreement(answers[pk], mark, suggested) for pk, mark, suggested in rows if pk in answers]

    def _sides(self) -> np.ndarray:
        """-1 where the suggestion is too low, 1 where it is too high, and 0 where it is close."""
        error = (self.pairs.suggested - self.pairs.mark) / self.full
        return np.sign(error) * is_off(error, 0)
