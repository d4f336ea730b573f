from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from courses.access import INSTRUCTOR, Request, fetch
from courses.models import Answer, Assignment, Course
from courses.pages.paging import page_of
from grading.copying.actions import compared_answers, request_report
from grading.copying.wording import Span
from grading.models import CopyingReport, SharedWording

PAIRS_ON_A_PAGE = 10


class ShownAnswer(NamedTuple):
    answer: Answer
    student: str
    pieces: list[tuple[str, bool]]  # its text, and whether each piece is shared


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    if request.method == "POST":
        request_report(assignment)
        return redirect("copying", assignment.pk)
    found = CopyingReport.objects.filter(assignment=assignment).first()
    context: dict[str, object] = {"assignment": assignment, "report": found}
    if found and found.state == CopyingReport.Stage.DONE:
        ranks = found.shared.order_by("rank").values_list("rank", flat=True).distinct()
        page = page_of(request, list(ranks), PAIRS_ON_A_PAGE)
        shared = found.shared.filter(rank__in=page.object_list).order_by("rank", "answer__question__position")
        shared = shared.select_related(
            "answer__question", "answer__submission__enrolment", "other_answer__submission__enrolment"
        )
        context |= {
            "page": page,
            "pairs": list(_side_by_side(shared, request.course)),
            "has_newer_answers": compared_answers(assignment).filter(pk__gt=found.last_answer_id).exists(),
        }
    return render(request, "grading/copying/report.html", context)


def _side_by_side(shared: Iterable[SharedWording], course: Course) -> Iterator[list[list[ShownAnswer]]]:
    """For each pair of students, their two answers to each question."""
    for _, rows in groupby(shared, lambda each: each.rank):
        yield [
            [_shown(row.answer, row.spans, course), _shown(row.other_answer, row.other_spans, course)]
            for row in rows
        ]


def _shown(answer: Answer, spans: list[Span], course: Course) -> ShownAnswer:
    pieces, done = [], 0
    for start, end in spans:
        pieces += [(answer.text[done:start], False), (answer.text[start:end], True)]
        done = end
    pieces.append((answer.text[done:], False))
    return ShownAnswer(answer, course.label_of(answer.submission.enrolment), pieces)
