"""Whose answers are whose to mark."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from courses.models import Answer, Assignment, Enrolment, Question
from grading.marks.progress import Progress, summed
from grading.models import Allocation, Mark

SECTION = "submission__enrolment__section"


def allocations_of(assignment_id: int) -> QuerySet[Allocation]:
    """Those of people who still mark in the course."""
    return Allocation.objects.filter(assignment=assignment_id, marker__in=Enrolment.objects.staff())


def share_of(question: Question, marker: Enrolment) -> Q:
    """The answers given to this marker or, if none of this question's are, those given to no one."""
    given = allocations_of(question.assignment_id).filter(Q(question=question) | Q(question=None))
    if mine := {one.section for one in given if one.marker_id == marker.pk}:
        return _in_sections(mine)
    if theirs := {one.section for one in given}:
        return ~_in_sections(theirs)
    return Q()


def _in_sections(sections: set[str]) -> Q:
    return Q(pk__isnull=False) if "" in sections else Q(**{f"{SECTION}__in": sections})


class Workload(NamedTuple):
    marker: Enrolment
    allocations: list[Allocation]
    progress: Progress
    marks_given: int


def workloads(assignment: Assignment) -> tuple[list[Workload], Progress]:
    """Each marker's share, and the progress of the answers that are given to no one."""
    answers = Answer.objects.needing_marks().filter(question__assignment=assignment)
    cells = list(answers.values_list("question", SECTION).annotate(Count("mark"), Count("pk")).order_by())
    marks = Mark.objects.judged().filter(answer__in=answers)
    given = dict(marks.values_list("marker").annotate(Count("pk")).order_by())
    allocations = list(allocations_of(assignment.pk).select_related("question"))

    def progress(among: Iterable[Allocation], covered: bool) -> Progress:
        counts = [
            Progress(marked, total)
            for question_id, section, marked, total in cells
            if covered
            == any(a.question_id in (None, question_id) and a.section in ("", section) for a in among)
        ]
        return Progress(*summed(counts))

    loads = []
    for marker in assignment.course.enrolments.staff():
        own = [one for one in allocations if one.marker_id == marker.pk]
        loads.append(Workload(marker, own, progress(own, True), given.get(marker.user_id or 0, 0)))
    return loads, progress(allocations, False)
