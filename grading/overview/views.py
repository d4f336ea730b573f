"""The pages that lead each person to their next task."""

from collections.abc import Iterable
from datetime import UTC, datetime

from django.db.models import Count, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from courses.access import MEMBER, STAFF, Request, fetch, is_limited, own_enrolments
from courses.answering.status import SubmissionStatus, statuses_of
from courses.assignments.deadlines import earliest
from courses.models import Assignment, Course, Enrolment, Notice, Submission, User
from grading.finishing.outlook import NextStep, has_reached_target, outlook_for
from grading.marks.progress import AssignmentProgress, progress_of
from grading.models import Regrade
from grading.pipeline.earlier import count_earlier_marks

NEVER = datetime.max.replace(tzinfo=UTC)


@require_safe
def home(request: Request) -> HttpResponse:
    enrolments = list(own_enrolments(request).select_related("course").order_by("-course"))
    current = [each for each in enrolments if not each.course.archived_at]
    teaching = [each for each in current if not each.is_student]
    context: dict[str, object] = {
        "studying": [each.course for each in current if each.is_student],
        "notices": Notice.objects.current()
        .filter(enrolment__in=[each for each in current if each.is_student])
        .select_related("assignment__course")
        .order_by("-assignment"),
        "archived": [each.course for each in enrolments if each.course.archived_at],
    }
    if teaching:
        context |= staff_tasks(request, teaching)
    elif request.user.is_superuser and not is_limited(request):
        context["first_file_url"] = reverse("first_file")
    course_ids = {each.course_id for each in current}
    work = [each for each in statuses_of(request.user) if each.assignment.course_id in course_ids]
    return render(
        request, "grading/overview/home.html", context | sorted_work(work) | regrade_decisions(request.user)
    )


def staff_tasks(request: Request, teaching: list[Enrolment]) -> dict[str, object]:
    assignments = Assignment.objects.filter(course__in=[each.course for each in teaching])
    unreleased = progress_of(assignments.filter(released_at=None, is_practice=False))
    asked = (
        Regrade.objects.current()
        .filter(status=Regrade.Status.OPEN)
        .values_list("answer__question__assignment")
        .annotate(Count("pk"))
    )
    regrades = dict(asked.filter(answer__question__assignment__in=assignments))
    tasks = [
        {
            "enrolment": enrolment,
            "is_empty": not any(each.course_id == enrolment.course_id for each in assignments),
            "marking": [
                each
                for each in unreleased
                if each.assignment.course_id == enrolment.course_id and each.answers
            ],
            "regrades": [
                (each, regrades[each.pk])
                for each in assignments
                if each.course_id == enrolment.course_id and each.pk in regrades
            ],
        }
        for enrolment in teaching
    ]
    instructed = {each.course_id for each in teaching if each.is_instructor}
    is_newcomer = instructed and not assignments
    return {
        "teaching": tasks,
        "to_accept": to_accept(
            request, [each for each in unreleased if each.assignment.course_id in instructed]
        ),
        "first_file_url": reverse("transfer", args=[max(instructed)]) if is_newcomer else "",
    }


@require_safe
def course(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, MEMBER)
    if request.enrolment.is_student:
        work = [each for each in statuses_of(request.user) if each.assignment.course_id == course.pk]
        shown = sorted_work(work) | regrade_decisions(request.user)
        return render(request, "grading/overview/student_course.html", shown)
    counts = dict(handed_in(assignment__course=course).values_list("assignment").annotate(Count("pk")))
    assignments = course.assignments.order_by("-pk").prefetch_related("extensions")
    progress = progress_of(assignments)
    context = {
        "rows": [(each, counts.get(each.assignment.pk, 0)) for each in progress],
        "students": course.enrolments.students().count(),
        "to_accept": to_accept(request, progress if request.enrolment.is_instructor else []),
    }
    return render(request, "grading/overview/course.html", context)


@require_safe
def assignment(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, STAFF)
    if assignment.is_practice:
        return redirect("practice_overview", assignment.pk)
    outlook = outlook_for(request, assignment)
    context = {
        "assignment": assignment,
        "progress": progress_of([assignment])[0],
        "outlook": outlook,
        "earlier_marks": count_earlier_marks(assignment.course_id),
        "to_accept": [assignment]
        if outlook.step is NextStep.ACCEPT and request.enrolment.is_instructor
        else [],
        "handed_in": handed_in(assignment=assignment).count(),
        "students": request.course.enrolments.students().count(),
    }
    return render(request, "grading/overview/assignment.html", context)


def to_accept(request: Request, progress: Iterable[AssignmentProgress]) -> list[Assignment]:
    """The assignments in which only sure answers are left."""
    return [
        each.assignment for each in progress if each.left and has_reached_target(request, each.assignment)
    ]


def handed_in(**filters: object) -> QuerySet[Submission]:
    return Submission.objects.filter(handed_in_at__isnull=False, enrolment__dropped_at=None, **filters)


def next_deadline(status: SubmissionStatus) -> datetime:
    due = None if status.is_past_due else status.deadline.due
    return earliest(due, status.deadline.cut_off) or NEVER


def regrade_decisions(user: User) -> dict[str, set[int]]:
    """The released assignments in which a request of this student was upheld, or declined."""
    own = Regrade.objects.current().filter(
        answer__submission__enrolment__user=user, answer__question__assignment__released_at__isnull=False
    )
    decisions = list(own.values_list("answer__question__assignment", "status"))
    return {
        "regrades_upheld": {pk for pk, status in decisions if status == Regrade.Status.UPHELD},
        "regrades_declined": {pk for pk, status in decisions if status == Regrade.Status.DECLINED},
    }


def sorted_work(work: list[SubmissionStatus]) -> dict[str, list[SubmissionStatus]]:
    """A student's assignments: what is due, soonest first, what came back, and the rest."""
    due = [each for each in work if each.is_to_do]
    others = [each for each in reversed(work) if each not in due and not each.assignment.is_practice]
    return {
        "practice": [each for each in work if each.assignment.is_practice and each.may_write],
        "due": sorted(due, key=next_deadline),
        "returned": [each for each in others if each.assignment.released_at],
        "others": [each for each in others if not each.assignment.released_at],
    }
