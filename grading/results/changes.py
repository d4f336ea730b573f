"""Whether an assignment's results may have changed. Notices and an LMS's grades both follow this."""

import hashlib

from django.db import transaction
from django.db.models import Count, Max, QuerySet
from django.dispatch import Signal, receiver
from django.http import HttpRequest, HttpResponse

from courses.models import Answer, Assignment, Reference
from courses.pages.middleware import View
from courses.signals import answers_changed
from grading.models import MarkChange, RubricGroup, RubricItem, RubricSettings

# assignments: a queryset. It is sent after the commit, and only makes the next look come sooner.
results_may_have_changed = Signal()

# assignment, student, total: a student has their released results in front of them.
results_shown = Signal()


def ask_for_a_look(assignments: QuerySet[Assignment]) -> None:
    transaction.on_commit(lambda: results_may_have_changed.send(None, assignments=assignments), robust=True)


def after_staff_posts(get_response: View) -> View:
    """So that no action needs to know who follows its results, nor any that is added later."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        enrolment = getattr(request, "enrolment", None)
        if request.method == "POST" and enrolment and not enrolment.is_student and response.status_code < 400:
            ask_for_a_look(Assignment.objects.filter(course=enrolment.course_id))
        return response

    return middleware


@receiver(answers_changed)
def after_hand_ins(question_ids: list[int], **signal: object) -> None:
    ask_for_a_look(Assignment.objects.filter(questions__in=question_ids, released_at__isnull=False))


def results_digest(assignment: Assignment, *also: object) -> str:
    """Of all that totals and feedback are made from. Whole rows are read, so a new column counts too."""
    course = assignment.course
    questions = list(assignment.questions.values_list("pk", flat=True))
    tables = [
        Assignment.objects.filter(pk=assignment.pk),
        assignment.questions.all(),
        assignment.extensions.all(),
        assignment.submissions.all(),
        assignment.acceptances.all(),
        Reference.objects.filter(question__in=questions),
        RubricGroup.objects.filter(question__in=questions),
        RubricItem.objects.filter(question__in=questions),
        RubricSettings.objects.filter(question__in=questions),
    ]
    parts = [
        *(list(rows.order_by("pk").values_list()) for rows in tables),
        (course.language, course.time_zone),
        # These two only grow: a revision is a new answer, and each change to a mark is a new entry.
        Answer.objects.filter(question__in=questions).aggregate(Count("pk"), Max("pk")),
        MarkChange.objects.filter(answer__question__in=questions).aggregate(Count("pk"), Max("pk")),
        *also,
    ]
    return hashlib.sha256(repr(parts).encode()).hexdigest()
