from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from courses.access import INSTRUCTOR, Request, fetch
from courses.models import Assignment
from grading.replay.actions import request_replays
from grading.replay.choosing import judged_questions
from grading.replay.savings import saving_in
from grading.scoring.stopping import FEWEST_MARKS


@require_http_methods(["GET", "HEAD", "POST"])
def reading_saved(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    if request.method == "POST":
        request_replays([assignment])
        return redirect("reading_saved", assignment.pk)
    context = {
        "assignment": assignment,
        "saving": saving_in([assignment]),
        "can_start": bool(judged_questions(assignment)),
        "fewest": FEWEST_MARKS,
    }
    return render(request, "grading/replay/reading_saved.html", context)
