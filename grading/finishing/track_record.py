"""How the scorer's risks have fared against the marks that people gave."""

from dataclasses import dataclass
from math import sqrt

from django.db.models import FloatField
from django.db.models.functions import Cast

from courses.models import Answer, Assignment
from grading.marks.blindness import VisibleSuggestions
from grading.models import JUDGED_KINDS
from grading.models.suggestions import DEFAULT_METHOD
from grading.scoring.stopping import is_off

FEWEST = 10  # marks, for the comparison to say anything


@dataclass(frozen=True)
class TrackRecord:
    marks: int
    expected_off: float
    off: int

    @property
    def is_too_hopeful(self) -> bool:
        """Whether more were off than bad luck explains: two standard deviations, and one to spare."""
        return self.off > self.expected_off + 2 * sqrt(self.expected_off) + 1


def track_record_of(assignment: Assignment, visible: VisibleSuggestions) -> TrackRecord | None:
    """Each mark meets the suggestion made without it. Opening marks had no real estimate, so are left out."""
    answers = visible.join(Answer.objects.needing_marks().filter(question__assignment=assignment)).filter(
        mark__kind__in=JUDGED_KINDS,
        mark__is_copy=False,
        visible__method=DEFAULT_METHOD,
        visible__unaided_risk__isnull=False,
        visible__unaided_priority__lte=1,
    )
    credit = Cast("mark__points", FloatField()) / Cast("mark__out_of", FloatField())
    rows = answers.values_list(credit, "visible__unaided_mark", "visible__unaided_risk")
    if len(rows) < FEWEST:
        return None
    expected_off, off = 0.0, 0
    for given, suggested, risk in rows:
        expected_off += risk
        off += is_off(given, suggested)
    return TrackRecord(len(rows), expected_off, off)
