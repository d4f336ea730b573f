"""How a student's totals become a course grade. docs/teachers/course-grades.md gives the rule in words."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from courses.models import Assignment, Category, Course
from courses.points import round_points
from grading.marks.content import ZERO
from grading.results.totals import Total, TotalState

WHOLE = Decimal(100)  # per cent
# Shares such as 1/3 are cut off in the 28th place, which must not decide how an exact half is rounded.
_SURE_PLACES = Decimal("1e-15")


class Score(NamedTuple):
    """Work that counts. Scores sort in the order in which they are dropped."""

    share: Decimal
    minus_out_of: Decimal  # of two equal shares, it helps more to drop the larger assignment
    place: int  # of the assignment in the scheme
    points: Decimal
    out_of: Decimal


class SchemePart(NamedTuple):
    """A category, or the assignments that have none."""

    name: str
    weight: Decimal
    drop_lowest: int
    places: list[int]


class PartGrade(NamedTuple):
    points: Decimal
    out_of: Decimal
    dropped: list[Score]

    @property
    def percent(self) -> Decimal | None:
        return as_percent(self.points / self.out_of) if self.out_of else None


class CourseGrade(NamedTuple):
    percent: Decimal | None  # none until some work counts
    parts: list[PartGrade]


def as_percent(share: Decimal) -> Decimal:
    return round_points((WHOLE * share).quantize(_SURE_PLACES))


class Scheme:
    """The assignments that make a course's grade, and their weights."""

    def __init__(self, assignments: Sequence[Assignment], categories: Sequence[Category]) -> None:
        self.assignments, self.categories = assignments, categories
        self.parts = [
            SchemePart(each.name, each.weight, each.drop_lowest, self._places_in(each.pk))
            for each in categories
        ]
        if others := self._places_in(None):
            left = max(ZERO, WHOLE - sum(each.weight for each in categories))
            self.parts.append(SchemePart(_("No category"), left, 0, others))

    @classmethod
    def of(cls, course: Course) -> "Scheme":
        return cls(list(course.assignments.filter(is_practice=False)), list(course.categories.all()))

    def for_students(self) -> "Scheme":
        """Without the unreleased assignments, so that nothing in a student's grade can tell of them."""
        return Scheme([each for each in self.assignments if each.released_at], self.categories)

    def _places_in(self, category_id: int | None) -> list[int]:
        return [place for place, each in enumerate(self.assignments) if each.category_id == category_id]

    @property
    def weightless(self) -> list[Assignment]:
        """Those that count for nothing only because they were never given a category."""
        if sum(each.weight for each in self.categories) < WHOLE:
            return []
        return [each for each in self.assignments if each.category_id is None]

    def score(self, place: int, total: Total) -> Score | None:
        """Marked work counts. So does missing work, as zero, once its assignment is released."""
        points = total.points
        if total.state == TotalState.MISSING and self.assignments[place].released_at:
            points = ZERO
        if points is None or not total.out_of:
            return None
        return Score(points / total.out_of, -total.out_of, place, points, total.out_of)

    def grade_of(self, totals: Sequence[Total]) -> CourseGrade:
        """From one student's totals, in the order of the assignments."""
        return self.grade([self.score(place, total) for place, total in enumerate(totals)])

    def grade(self, scores: Sequence[Score | None]) -> CourseGrade:
        parts, weighted, weights = [], ZERO, ZERO
        for _name, weight, drop_lowest, places in self.parts:
            kept, dropped = [score for place in places if (score := scores[place])], []
            if drop_lowest and kept:
                kept.sort()
                count = min(drop_lowest, len(kept) - 1)
                dropped, kept = kept[:count], kept[count:]
            points = out_of = ZERO
            for score in kept:
                points += score.points
                out_of += score.out_of
            parts.append(PartGrade(points, out_of, dropped))
            if kept:
                weighted += weight * points / out_of
                weights += weight
        return CourseGrade(as_percent(weighted / weights) if weights else None, parts)
