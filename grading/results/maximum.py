"""What an assignment is out of, where its students may have been served different questions."""

from collections import Counter, defaultdict
from collections.abc import Collection
from decimal import Decimal

from django.db.models import Q, Sum

from courses.models import Assignment, Question, Submission
from courses.models.assignments import maximum_of
from courses.points import round_points


def commonest_maxima(full_maxima: dict[int, Decimal], assignment_ids: Collection[int]) -> dict[int, Decimal]:
    """For each of these assignments, what most hand-ins are out of. In a tie, the larger."""
    counted = Q(answers__is_current=True, answers__question__in=Question.objects.counting())
    rows = (
        Submission.objects.filter(assignment__in=assignment_ids, handed_in_at__isnull=False)
        .annotate(served=Sum("answers__question__points", filter=counted, default=0))
        .values_list("assignment", "served_subset", "served")
    )
    counts: dict[int, Counter[Decimal]] = defaultdict(Counter)
    for pk, served_subset, served in rows:
        counts[pk][round_points(served) if served_subset else full_maxima[pk]] += 1
    return {pk: max(count, key=lambda points: (count[points], points)) for pk, count in counts.items()}


def usual_maximum(assignment: Assignment) -> Decimal:
    """The one figure for the class. It is the sum of the questions, unless they were drawn at random."""
    maxima = {assignment.pk: maximum_of(assignment.questions.all())}
    if assignment.submissions.filter(served_subset=True).exists():
        maxima |= commonest_maxima(maxima, [assignment.pk])
    return maxima[assignment.pk]


def lms_maximum_of(assignment: Assignment) -> Decimal:
    """What the grades that go to an LMS are out of."""
    return assignment.lms_maximum or usual_maximum(assignment)
