"""An instructor's pages for writing questions."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from courses.access import INSTRUCTOR, Request, fetch
from courses.assignments.actions import questions as actions
from courses.assignments.editor import KINDS, Editor
from courses.assignments.forms.questions import MoveForm
from courses.figures.forms import FigureForm
from courses.models import Assignment, Question
from courses.models.assignments import Kind, maximum_of

NOT_SAVING = {"add_reference", "add_row", "preview"}  # buttons


@require_safe
def questions(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    rows = list(assignment.questions.prefetch_related("references"))
    context = {"assignment": assignment, "questions": rows, "total": maximum_of(rows)}
    return render(request, "courses/assignments/questions.html", context)


def write_question(
    request: Request, question: Question, kind: str, editor_class: type[Editor]
) -> HttpResponse:
    """The page for a new or a stored question. `kind` is one of KINDS, and `editor_class` edits it."""
    stored_kind = question.kind
    figure = FigureForm.sent_with(request)
    editor = editor_class(question, figure.add_to(request.POST, "text"), kind)
    is_saving = editor.form.is_bound and figure.lets_save and NOT_SAVING.isdisjoint(request.POST)
    is_kind_outdated = stored_kind not in (request.POST.get("stored_kind", stored_kind), question.kind)
    if is_saving and not is_kind_outdated and editor.save(request.user):
        messages.success(request, _("Question %(number)s is saved.") % {"number": question.position})
        if "try" in request.POST:
            return redirect("try_question", question.pk)
        if "another" in request.POST:
            query = None if kind == Kind.WRITTEN else {"kind": kind}
            return redirect(reverse("new_question", args=[question.assignment_id], query=query))
        return redirect("questions", question.assignment_id)
    context = {
        "assignment": question.assignment,
        "question": question,
        "frame": "in_question.html" if question.pk else "in_assignment.html",
        "editor": editor,
        "form": editor.form,
        "figure": figure,
        "kinds": KINDS,
        "stored_kind": Kind(stored_kind),
        "is_kind_outdated": is_kind_outdated,
        "is_kind_fixed": bool(question.pk) and actions.has_answers(question),
        "is_saving": is_saving,
        "preview": "preview" in request.POST and "text" not in editor.form.errors,
        "is_in_use": question.assignment.submissions.exclude(started_at=None, handed_in_at=None).exists(),
    }
    return render(request, editor.template, context)


@require_POST
def move_question(request: Request, question_id: int) -> HttpResponse:
    question, form = fetch(request, Question, question_id, INSTRUCTOR), MoveForm(request.POST)
    if not form.is_valid():
        raise BadRequest("No position.")
    actions.move_question(question, form.cleaned_data["position"])
    return redirect(f"{reverse('questions', args=[question.assignment_id])}#question-{question.pk}")
