"""What an assignment is out of, where its students may have been served different questions."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal

from courses.models import Assignment, Question, Submission
from courses.models.assignments import maximum_of
from grading.results.sums import NO_ANSWERS, sums_of


def commonest_maxima(questions: Mapping[int, Sequence[Question]]) -> dict[int, Decimal]:
    """From each assignment's questions, what most of its hand-ins are out of. In a tie, the larger."""
    handed_in = Submission.objects.filter(assignment__in=questions, handed_in_at__isnull=False)
    rows = list(handed_in.values_list("pk", "assignment", "served_subset"))
    sums, in_full = sums_of(questions, questions), {pk: maximum_of(own) for pk, own in questions.items()}
    counts: dict[int, Counter[Decimal]] = defaultdict(Counter)
    for submission, pk, served_subset in rows:
        counts[pk][sums[pk].get(submission, NO_ANSWERS).served if served_subset else in_full[pk]] += 1
    return in_full | {pk: max(count, key=lambda one: (count[one], one)) for pk, count in counts.items()}


def usual_maximum(assignment: Assignment) -> Decimal:
    """The one figure for the class. It is the sum of the questions, unless they were drawn at random."""
    questions = list(assignment.questions.all())
    if assignment.submissions.filter(served_subset=True).exists():
        return commonest_maxima({assignment.pk: questions})[assignment.pk]
    return maximum_of(questions)


def lms_maximum_of(assignment: Assignment) -> Decimal:
    """What the grades that go to an LMS are out of."""
    return assignment.lms_maximum or usual_maximum(assignment)
