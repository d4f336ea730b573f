"""A student's answers on one page."""

from collections import defaultdict

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from courses.access import STAFF, Request, fetch
from courses.models import Answer, Submission
from courses.models.submissions import questions_served
from grading.marks.blindness import VisibleSuggestions
from grading.marks.student_labels import label_of
from grading.review.table.query import with_needs_mark


@require_safe
def submission(request: Request, submission_id: int) -> HttpResponse:
    submission = fetch(request, Submission, submission_id, STAFF)
    versions: dict[int, list[Answer | None]] = defaultdict(list)
    answers = with_needs_mark(submission.answers.select_related("suggestion", "mark__marker"))
    for answer in answers.order_by("-version"):
        versions[answer.question_id].append(answer)
    rows, visible = [], VisibleSuggestions(request, list(versions))
    for question in questions_served(submission.assignment, submission).prefetch_related("references"):
        latest, *earlier = versions[question.pk] or [None]
        rows.append((question, latest, latest and visible.displayed(latest, question), earlier))
    context = {
        "assignment": submission.assignment,
        "submission": submission,
        "student": label_of(submission, request.course),
        "rows": rows,
        "hidden_marks": [answer.pk for answer in answers if visible.hides_mark(answer)],
        "tab_url": reverse("assignment", args=[submission.assignment_id]),
    }
    return render(request, "grading/review/submission.html", context)
