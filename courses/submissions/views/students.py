"""Who has handed in, and what an instructor can do for one student."""

from copy import copy

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from courses.access import INSTRUCTOR, Request, fetch
from courses.answering.actions.hand_ins import accept_text
from courses.answering.status import status_of
from courses.answering.work import work_on
from courses.models import Assignment, Draft, Enrolment, Extension, LateText
from courses.pages.paging import page_of
from courses.people.forms import matching
from courses.submissions.actions import excuse, grant_extension
from courses.submissions.forms import ExtensionForm
from courses.submissions.progress import GROUPS, groups_of, statuses_in


@require_safe
def submissions(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    if assignment.is_practice:
        return redirect("practice_overview", assignment.pk)
    groups = groups_of(assignment)
    shown = request.GET["show"] if request.GET.get("show") in groups else "all"
    students, search = groups[shown], request.GET.get("q", "").strip()[:200]
    if search:
        students = students.filter(matching(search.split()) | Q(section__iexact=search))
    page = page_of(request, students)
    counts = {name: group.count() for name, group in groups.items()}
    context = {
        "assignment": assignment,
        "groups": [(name, label, counts[name]) for name, label in GROUPS.items()],
        "has_hand_ins": counts["handed_in"] > 0,
        "awaits_hand_ins": counts["all"] > 0 and not counts["handed_in"],
        "shown": shown,
        "search": search,
        "page": page,
        "rows": statuses_in(assignment, list(page)),
        "kept": set(groups["kept"].values_list("pk", flat=True)),
    }
    return render(request, "courses/submissions/submissions.html", context)


def _fetch_student(request: Request, assignment_id: int, enrolment_id: int) -> tuple[Assignment, Enrolment]:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    return assignment, get_object_or_404(request.course.enrolments.students(), pk=enrolment_id)


def student_status(request: Request, assignment_id: int, enrolment_id: int) -> HttpResponse:
    assignment, student = _fetch_student(request, assignment_id, enrolment_id)
    status = status_of(assignment, student)
    form = ExtensionForm(request.POST or None, instance=copy(status.extension) or Extension())
    if form.is_valid():
        grant_extension(assignment, student, **form.cleaned_data)
        messages.success(request, _("The student’s deadline is saved."))
        return redirect("student_status", assignment_id, enrolment_id)
    work = work_on(assignment, status.submission)
    # While a student is still writing, the draft is theirs alone.
    for item in work if status.may_write else []:
        item.draft = None
    kept = [item for item in work if item.late_texts or item.pending_draft]
    context = {"assignment": assignment, "student": student, "status": status, "form": form, "kept": kept}
    context["can_accept"] = not request.course.archived_at
    return render(request, "courses/submissions/student.html", context)


@require_POST
def excuse_student(request: Request, assignment_id: int, enrolment_id: int) -> HttpResponse:
    excuse(*_fetch_student(request, assignment_id, enrolment_id), is_excused="excuse" in request.POST)
    return redirect("student_status", assignment_id, enrolment_id)


def _accept(request: Request, model: type[Draft] | type[LateText], pk: int) -> HttpResponse:
    kept = fetch(request, model, pk, INSTRUCTOR)
    submission = kept.submission
    accept_text(submission.assignment, submission.enrolment, kept)
    messages.success(request, _("That text is now the student’s answer, and waits for a mark."))
    return redirect("student_status", submission.assignment_id, submission.enrolment_id)


@require_POST
def accept_draft(request: Request, draft_id: int) -> HttpResponse:
    return _accept(request, Draft, draft_id)


@require_POST
def accept_late_text(request: Request, late_text_id: int) -> HttpResponse:
    return _accept(request, LateText, late_text_id)
