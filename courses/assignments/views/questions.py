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
from courses.assignments.forms.questions import (
    BaseReferences,
    MoveForm,
    QuestionForm,
    References,
    with_another_reference,
)
from courses.models import Assignment, Question
from courses.models.assignments import maximum_of


@require_safe
def questions(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    rows = list(assignment.questions.prefetch_related("references"))
    context = {"assignment": assignment, "questions": rows, "total": maximum_of(rows)}
    return render(request, "courses/assignments/questions.html", context)


def _save(request: Request, form: QuestionForm, references: BaseReferences) -> bool:
    """Says whether it saved. If not, the form has a question to ask first."""
    question = form.instance
    if not question.pk:
        actions.add_question(question, references.references())
        return True
    try:
        actions.edit_question(question, references.references(), form.cleaned_data["policy"], request.user)
    except actions.PolicyNeededError as needed:
        form.ask_for_policy(needed.has_marks)
        return False
    return True


def _write(request: Request, question: Question) -> HttpResponse:
    data = with_another_reference(request.POST) if "add_reference" in request.POST else request.POST or None
    form, references = QuestionForm(data, instance=question), References(data, question)
    is_saving = "add_reference" not in request.POST and "preview" not in request.POST
    if data and is_saving and form.is_valid() and references.is_valid() and _save(request, form, references):
        messages.success(request, _("Question %(number)s is saved.") % {"number": question.position})
        if "try" in data:
            return redirect("try_question", question.pk)
        return redirect("new_question" if "another" in data else "questions", question.assignment_id)
    context = {
        "assignment": question.assignment,
        "question": question,
        "frame": "in_question.html" if question.pk else "in_assignment.html",
        "form": form,
        "references": references,
        "is_saving": is_saving,
        "preview": form.is_bound and "text" not in form.errors and "preview" in request.POST,
        "is_in_use": question.assignment.submissions.exclude(started_at=None, handed_in_at=None).exists(),
    }
    return render(request, "courses/assignments/question.html", context)


def new_question(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    last = assignment.questions.last() or Question()
    return _write(request, Question(assignment=assignment, points=last.points, step=last.step))


def edit_question(request: Request, question_id: int) -> HttpResponse:
    return _write(request, fetch(request, Question, question_id, INSTRUCTOR))


@require_POST
def move_question(request: Request, question_id: int) -> HttpResponse:
    question, form = fetch(request, Question, question_id, INSTRUCTOR), MoveForm(request.POST)
    if not form.is_valid():
        raise BadRequest("No position.")
    actions.move_question(question, form.cleaned_data["position"])
    return redirect(f"{reverse('questions', args=[question.assignment_id])}#question-{question.pk}")
