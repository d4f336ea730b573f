"""How each assistant's practice marks compare with the instructor's."""

from dataclasses import dataclass
from statistics import fmean

from courses.access import Request
from courses.models import Answer, Assignment, Enrolment
from grading.calibration.picking import instructor_ids
from grading.marks.alike import mark_of
from grading.marks.assessing import as_it_would_be_now
from grading.marks.blindness import VisibleSuggestions
from grading.models import CalibrationAnswer, CalibrationMark, Mark, MarkChange, load_ticks
from grading.scoring.stopping import is_off


@dataclass(frozen=True)
class PractisedAnswer:
    answer: Answer
    standard: Mark | MarkChange | None  # the instructor's mark; none if the reader may not see it yet
    marks: dict[int, CalibrationMark]  # by enrolment

    def gap_of(self, marker: Enrolment) -> float | None:
        """As a share of the points. Above 0, the assistant gave more."""
        mark, standard = self.marks.get(marker.pk), self.standard
        if not (mark and standard and standard.points is not None):
            return None
        credit, question = mark.credit, self.answer.question
        if isinstance(standard, Mark):  # which has followed every edit of the rubric
            credit = as_it_would_be_now(mark, question).points / question.points
        return float(credit - standard.points / standard.out_of)


@dataclass(frozen=True)
class PracticeResult:
    marker: Enrolment
    gaps: list[float]

    @classmethod
    def of(cls, marker: Enrolment, answers: list[PractisedAnswer]) -> "PracticeResult":
        return cls(marker, [gap for one in answers if (gap := one.gap_of(marker)) is not None])

    @property
    def close(self) -> int:
        return sum(not is_off(gap, 0) for gap in self.gaps)

    @property
    def generosity(self) -> int:
        """In per cent of the points."""
        return round(100 * fmean(self.gaps))

    @property
    def gap(self) -> int:
        return abs(self.generosity)


def practice_set(request: Request, assignment: Assignment) -> list[PractisedAnswer]:
    """An instructor's later correction counts. If someone else has marked it since, the picked mark does."""
    rows = CalibrationAnswer.objects.filter(answer__question__assignment=assignment)
    rows = rows.select_related("answer__question", "answer__mark__marker", "picked__marker")
    rows = rows.prefetch_related("marks", "answer__question__rubric_changes")
    rows = rows.order_by("answer__question__position", "pk")
    load_ticks(mark for row in rows for mark in row.marks.all())
    instructors = instructor_ids(assignment)
    withheld = VisibleSuggestions(request, {row.answer.question_id for row in rows}).withheld_ids
    found = []
    for row in rows:
        mark = mark_of(row.answer)
        standard = mark if mark and mark.is_judged and mark.marker_id in instructors else row.picked
        marks = {one.marker_id: one for one in row.marks.all()}
        found.append(PractisedAnswer(row.answer, None if row.pk in withheld else standard, marks))
    return found
