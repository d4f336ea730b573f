"""Asking the instructor why unread answers lose points."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from courses.access import INSTRUCTOR, Request, fetch
from courses.models import Assignment
from grading.finishing.actions.accepting import accept_sure, explain_accepted
from grading.finishing.forms import ReasonsForm
from grading.finishing.outlook import outlook_of, suggestions_visible_in
from grading.finishing.unexplained import unexplained_ids
from grading.finishing.unread_marks import levels_of, remembered_reasons, unread_marks
from grading.marks.notices import say_marked
from grading.models import Mark


def give_reasons(request: Request, assignment_id: int) -> HttpResponse:
    """Accepts the sure answers, with a reason for those that lose points."""
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    visible = suggestions_visible_in(request, assignment)
    outlook, questions = outlook_of(assignment, visible), assignment.questions.in_bulk()
    lacking = [one for one in unread_marks(outlook, questions) if one.lacks_reason]
    levels = levels_of([(one.answer.pk, one.level, one.answer.key) for one in lacking], questions)
    data = request.POST if request.method == "POST" else None
    form = ReasonsForm(levels, remembered_reasons(assignment), data, offers_reference=True)
    if form.is_valid():
        counted = request.POST.get("counted", "")
        try:
            say_marked(request, accept_sure(assignment, visible, counted, form.reasons(), request.user))
            return redirect("finish_assignment", assignment.pk)
        except ValidationError as refusal:  # show the answers as they now are, and keep what was typed
            form.add_error(None, refusal)
    return _page(request, assignment, form, _("Save and accept"), outlook.sure_digest)


def explain(request: Request, assignment_id: int) -> HttpResponse:
    """Adds reasons to the unread marks that have none."""
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    marks = Mark.objects.filter(pk__in=unexplained_ids(assignment)).order_by("pk")
    rows = marks.values_list("pk", "answer__question", "points", "answer__text")
    answers = [(pk, (question_id, points), text) for pk, question_id, points, text in rows]
    levels = levels_of(answers, assignment.questions.in_bulk())
    data = request.POST if request.method == "POST" else None
    form = ReasonsForm(levels, remembered_reasons(assignment), data, offers_reference=False)
    if form.is_valid():
        explain_accepted(assignment, form.reasons(), request.user)
        messages.success(request, _("The reasons were saved."))
        return redirect("finish_assignment", assignment.pk)
    return _page(request, assignment, form, _("Save"))


def _page(
    request: Request, assignment: Assignment, form: ReasonsForm, button: str, counted: str = ""
) -> HttpResponse:
    finish_url = reverse("finish_assignment", args=[assignment.pk])
    if not form.levels:
        for error in form.non_field_errors():
            messages.error(request, str(error))
        return redirect(finish_url)
    context = {
        "assignment": assignment,
        "tab_url": finish_url,
        "losing": sum(level.size for level in form.levels.values()),
        "form": form,
        "button": button,
        "counted": counted,
    }
    return render(request, "grading/finishing/reasons.html", context)
