"""A whole class's totals and course grades, which the gradebook's page and its file both show."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from courses.points import round_points
from grading.course_grades.scheme import CourseGrade, Scheme, Score, as_percent
from grading.results.totals import Total, brief_totals


class Gradebook:
    def __init__(self, scheme: Scheme, students: Sequence[int]) -> None:
        """The students are enrolment ids, in the order of their names."""
        self.scheme, self.students = scheme, students
        self._students_scheme = scheme.for_students()
        self.columns = brief_totals(scheme.assignments, students)
        self._scores = [self._scores_in(place) for place in range(len(self.columns))]
        rows = zip(students, *self._scores, strict=True)
        self.grades: dict[int, CourseGrade] = {pk: scheme.grade(scores) for pk, *scores in rows}

    def _scores_in(self, place: int) -> list[Score | None]:
        """Students with the same result share one `Total`, so each is scored once."""
        totals = self.columns[place].totals.values()
        distinct = {id(total): total for total in totals}
        scores = {key: self.scheme.score(place, total) for key, total in distinct.items()}
        return [scores[id(total)] for total in totals]

    def totals_of(self, student: int) -> list[Total]:
        return [column.totals[student] for column in self.columns]

    def percent_seen_by(self, student: int) -> Decimal | None:
        pairs = zip(self.scheme.assignments, self.totals_of(student), strict=True)
        released = [total for assignment, total in pairs if assignment.released_at]
        return self._students_scheme.grade_of(released).percent

    def assignment_mean(self, place: int) -> Decimal | None:
        """In per cent, of the work that counts, dropped or not."""
        shares = [score.share for score in self._scores[place] if score]
        return as_percent(sum(shares, Decimal(0)) / len(shares)) if shares else None

    def part_mean(self, number: int) -> Decimal | None:
        parts = (grade.parts[number] for grade in self.grades.values())
        return _mean(100 * part.points / part.out_of for part in parts if part.out_of)

    def course_mean(self) -> Decimal | None:
        return _mean(grade.percent for grade in self.grades.values() if grade.percent is not None)

    def sorted_by(self, column: str, descending: bool) -> list[int]:
        """By "total", "assignment-<id>" or "part-<number>", else by name. Those with no figure come last."""
        figures = self._figures_in(column)
        if figures is None:
            return list(reversed(self.students) if descending else self.students)
        known = {pk: figure for pk, figure in zip(self.students, figures, strict=True) if figure is not None}
        ranked = sorted(known, key=known.__getitem__, reverse=descending)
        return ranked + [pk for pk in self.students if pk not in known]

    def _figures_in(self, column: str) -> list[Decimal | None] | None:
        if column == "total":
            return [grade.percent for grade in self.grades.values()]
        for assignment, scores in zip(self.scheme.assignments, self._scores, strict=True):
            if column == f"assignment-{assignment.pk}":
                return [score.share if score else None for score in scores]
        for number in range(len(self.scheme.parts)):
            if column == f"part-{number}":
                return [grade.parts[number].percent for grade in self.grades.values()]
        return None


def _mean(percents: Iterable[Decimal]) -> Decimal | None:
    found = list(percents)
    return round_points(sum(found, Decimal(0)) / len(found)) if found else None
