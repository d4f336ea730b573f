from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from courses.access import INSTRUCTOR, Request, fetch
from courses.models import Assignment
from grading.marks.unread import count_unread
from grading.models import Allocation
from grading.moderation import actions
from grading.moderation.forms import AllocationForm
from grading.moderation.shares import workloads


def markers(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    form = AllocationForm(assignment, request.POST or None)
    if form.is_valid():
        actions.allocate(assignment, **form.cleaned_data)
        return redirect("markers", assignment.pk)
    loads, unallocated = workloads(assignment)
    context = {
        "assignment": assignment,
        "form": form,
        "loads": loads,
        "unallocated": unallocated,
        "unread": count_unread(assignment),
    }
    return render(request, "grading/moderation/markers.html", context)


@require_POST
def withdraw_allocation(request: Request, allocation_id: int) -> HttpResponse:
    allocation = fetch(request, Allocation, allocation_id, INSTRUCTOR)
    actions.withdraw(allocation)
    return redirect("markers", allocation.assignment_id)
