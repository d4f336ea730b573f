"""Each hand-in's marks, added up by the database.

Ten assignments of a large class hold 100,000 marks, which take too long to add for every page. So each
process remembers an assignment's sums, under a key that changes with everything that they are made from.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple

from django.db.models import Count, FloatField, Func, IntegerField, OuterRef, Q, Subquery, Sum

from courses.models import Answer, Question, Submission
from grading.marks.content import ZERO


class Sums(NamedTuple):
    marked: Decimal = ZERO  # the marks of questions that need them
    awaits_mark: bool = False
    # These two are read only where some students were served a subset of the questions.
    served: Decimal = ZERO  # the points of the questions that count and have an answer
    served_free: Decimal = ZERO  # of those, the points that everyone is given


NO_ANSWERS = Sums()


def sums_of(
    questions: Mapping[int, Sequence[Question]], with_subsets: Collection[int]
) -> dict[int, Mapping[int, Sums]]:
    """By assignment and submission, from each assignment's questions."""
    # An answer never changes: it is only added or erased. So their number and the latest tell their state.
    answers = Answer.objects.filter(question=OuterRef("pk"))
    count = answers.values(count=Func(template="COUNT(*)", output_field=IntegerField()))
    latest = answers.order_by("-pk").values("pk")[:1]
    # Read before the sums, so that nothing is remembered under a key that is newer than itself.
    versions = defaultdict(list)
    rows = Question.objects.filter(assignment__in=questions).values_list(
        "assignment", "pk", "marks_stamp__stamp", Subquery(count), Subquery(latest)
    )
    for pk, *version in rows:
        versions[pk].append(tuple(version))
    return {
        pk: read_sums(
            pk,
            tuple((each.pk, each.points) for each in own if each.counts),
            tuple(each.pk for each in own if each.needs_marks),
            pk in with_subsets,
            tuple(versions[pk]),
        )
        for pk, own in questions.items()
    }


@lru_cache(maxsize=100)
def read_sums(
    assignment_id: int,
    counting: tuple[tuple[int, Decimal], ...],
    needing_marks: tuple[int, ...],
    has_subsets: bool,
    version: object,
) -> Mapping[int, Sums]:
    """This is `answer_result` in SQL. A property test holds the two together."""
    needs_mark, counts = Q(question__in=needing_marks), Q(question__in=dict(counting))
    columns = [
        Sum("mark__points", filter=needs_mark, default=0.0, output_field=FloatField()),
        Count("pk", filter=Q(mark=None) & needs_mark & ~Q(text="")),
    ]
    if has_subsets:
        for served in (counts, counts & ~needs_mark):
            columns.append(Sum("question__points", filter=served, default=0.0, output_field=FloatField()))

    @cache
    def sums(marked: float, waiting: int, *served: float) -> Sums:
        return Sums(Decimal(f"{marked:.2f}"), waiting > 0, *(Decimal(f"{each:.2f}") for each in served))

    submissions = Submission.objects.filter(assignment=assignment_id)
    answers = Answer.objects.filter(submission__in=submissions, is_current=True)
    named = {f"sum_{number}": column for number, column in enumerate(columns)}
    return {pk: sums(*row) for pk, *row in answers.values_list("submission").annotate(**named)}
