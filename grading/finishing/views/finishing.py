"""Where an assignment stands against its target, and accepting its sure answers."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from courses.access import INSTRUCTOR, STAFF, Request, fetch
from courses.models import Assignment, Question
from courses.pages.refusals import reporting_refusal
from grading.finishing.actions.accepting import ReasonsNeeded, accept_sure, set_target, undo_acceptances
from grading.finishing.audit import SAMPLE_SIZE, accepted_answers, finding_of
from grading.finishing.forms import TARGETS, TargetForm
from grading.finishing.outlook import outlook_for, outlook_of, suggestions_visible_in, target_of
from grading.finishing.track_record import track_record_of
from grading.finishing.unexplained import unexplained_ids
from grading.finishing.unread_marks import Reasons
from grading.marks.notices import say_marked
from grading.models import Acceptance, SpotCheck
from grading.pipeline.status import is_refreshing


@require_safe
def finish(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, STAFF)
    questions = list(assignment.questions.needing_marks())
    # Asked first, so that risks which change while the page is made are never offered as fresh.
    is_waiting = is_refreshing([question.pk for question in questions])
    visible = suggestions_visible_in(request, assignment)
    outlook = outlook_of(assignment, visible)
    accepted = dict(accepted_answers(assignment).values_list("mark__decision").annotate(Count("pk")))
    checks = list(assignment.spot_checks.select_related("question"))
    acceptances = [one for one in assignment.acceptances.all() if one.decision in accepted]
    context = {
        "assignment": assignment,
        "outlook": outlook,
        "progress": outlook.progress,
        "is_waiting": is_waiting and bool(outlook.unread),
        "questions": outlook.by_question(questions),
        "track_record": track_record_of(assignment, visible),
        "form": TargetForm(initial={"target": outlook.target}),
        "target": TARGETS[outlook.target],
        "accepted": sum(accepted.values()),
        "sample_size": min(SAMPLE_SIZE, sum(accepted.values())),
        "acceptances": [(one, accepted[one.decision]) for one in acceptances],
        "checks": checks,
        "unexplained": len(unexplained_ids(assignment)) if accepted else 0,
        "open_checks": [check for check in checks if check.is_open],
    }
    if accepted and checks and _still_speaks(checks[0], acceptances):
        context |= {"check": checks[0], "finding": finding_of(checks[0])}
    return render(request, "grading/finishing/finish.html", context)


def _still_speaks(check: SpotCheck, acceptances: list[Acceptance]) -> bool:
    """A check says nothing of marks that were all accepted after it. Imported ones have no acceptance."""
    return not check.is_open and (not acceptances or acceptances[-1].made_at < check.started_at)


@require_safe
def outlook_sentence(request: Request, assignment_id: int) -> HttpResponse:
    """For the marking pages of a large class."""
    outlook = outlook_for(request, fetch(request, Assignment, assignment_id, STAFF))
    return render(request, "grading/finishing/outlook.html", {"outlook": outlook})


@require_safe
def finish_question(request: Request, question_id: int) -> HttpResponse:
    """The target covers the whole assignment, so a question has no such page of its own."""
    return redirect("finish_assignment", fetch(request, Question, question_id, STAFF).assignment_id)


@require_POST
def choose_target(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    form = TargetForm(request.POST, initial={"target": target_of(assignment)})
    if form.is_valid():
        set_target(assignment, form.cleaned_data["target"])
        messages.success(request, _("The target was saved."))
    else:
        messages.error(request, str(form.errors["target"][0]))
    return redirect("finish_assignment", assignment.pk)


@require_POST
def accept(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    visible = suggestions_visible_in(request, assignment)
    counted = request.POST.get("counted", "")
    with reporting_refusal(request):
        try:
            say_marked(request, accept_sure(assignment, visible, counted, Reasons(), request.user))
        except ReasonsNeeded:
            return redirect("give_reasons", assignment.pk)
    return redirect("finish_assignment", assignment.pk)


@require_POST
def undo(request: Request, assignment_id: int) -> HttpResponse:
    """Takes back the acceptances that the page named."""
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    ids = request.POST.getlist("acceptance")
    named = [one for one in assignment.acceptances.all() if str(one.pk) in ids]
    count = undo_acceptances(assignment, named, request.user)
    text = ngettext("%(count)s mark was removed.", "%(count)s marks were removed.", count)
    messages.success(request, text % {"count": count})
    return redirect("finish_assignment", assignment.pk)
