from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Count
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from courses.access import INSTRUCTOR, STAFF, STUDENT, Request, fetch
from courses.answering.forms import count_words, sent_text
from courses.answering.status import status_of
from courses.models import Assignment, Question
from courses.models.assignments import MAX_TEXT
from courses.pages.refusals import reporting_refusal
from grading.marks.references import references_for_students
from grading.models import QuestionRubric
from grading.practice import actions
from grading.practice.feedback import feedback_on_try, held_back, shows_ticks
from grading.results.actions.release import hide_references, show_references


def practise(request: Request, assignment_id: int) -> HttpResponse:
    """One question at a time. A refused try is shown again with its text."""
    assignment = fetch(request, Assignment, assignment_id, STUDENT)
    if not assignment.is_practice:
        return redirect("answer_assignment", assignment.pk)
    if not assignment.opens_at:
        raise Http404
    status = status_of(assignment, request.enrolment)
    context = _page(request, assignment, assignment.has_opened(status.at))
    question = context["question"]
    text, error = None, ""
    if request.method == "POST" and question:
        text = sent_text(request.POST, str(question.pk))
        try:
            if not status.may_write:
                raise ValidationError(_("This assignment is not open."))
            _check_length(question, text)
            actions.try_answer(question, request.user, text)
            return redirect(reverse("practice", args=[assignment.pk], query={"question": question.pk}))
        except ValidationError as refusal:
            error = " ".join(refusal.messages)
    context |= {"status": status, "error": error}
    if question:
        trial = actions.tries_in(assignment).filter(question=question, author=request.user).first()
        feedback = feedback_on_try(trial, question, request.course.language) if trial else None
        shows_solution = bool(trial and assignment.references_shown_at)
        context |= {
            "item": {"text": trial.text if trial and text is None else text or ""},
            "feedback": None if error else feedback,
            "is_waiting": feedback and feedback.is_pending and not error,
            "shows_key": shows_solution and question.has_key,
            "references": references_for_students([question.pk])[question.pk] if shows_solution else [],
        }
    return render(request, "grading/practice/practise.html", context)


@require_safe
def preview_practice(request: Request, assignment_id: int) -> HttpResponse:
    """The student's page before a try, also while the practice is not open."""
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    if not assignment.is_practice:
        return redirect("preview_assignment", assignment.pk)
    context = _page(request, assignment, has_opened=True) | {"is_preview": True, "item": {"text": ""}}
    return render(request, "grading/practice/practise.html", context)


def _page(request: Request, assignment: Assignment, has_opened: bool) -> dict[str, Any]:
    secret = held_back(assignment)
    offered = assignment.questions.counting() if has_opened else []
    questions = {str(each.pk): each for each in offered if each.text not in secret}
    question = questions.get(request.GET.get("question") or next(iter(questions), ""))
    later = [each for each in questions.values() if question and each.position > question.position]
    return {
        "assignment": assignment,
        "questions": questions.values(),
        "question": question,
        "next": later[0] if later else None,
    }


def _check_length(question: Question, text: str) -> None:
    if not text.strip():
        raise ValidationError(_("Give an answer first."))
    if len(text) > MAX_TEXT:
        message = _("This is not saved: an answer may have at most %(limit)s characters, not %(count)s.")
        raise ValidationError(message % {"limit": MAX_TEXT, "count": len(text)})
    if question.word_limit and not question.has_key and count_words(text) > question.word_limit:
        message = _("Shorten this answer. Words: %(count)s of %(limit)s.")
        raise ValidationError(message % {"limit": question.word_limit, "count": count_words(text)})


@require_safe
def practice_overview(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, STAFF)
    questions = list(assignment.questions.counting())
    rubrics = QuestionRubric.of_each(questions)
    secret = held_back(assignment) if assignment.is_practice else {}
    tries = actions.tries_in(assignment).order_by()
    students = dict(tries.values_list("question").annotate(Count("pk")))
    context = {
        "assignment": assignment,
        "is_used": actions.is_used(assignment),
        "rows": [
            (each, shows_ticks(rubrics[each.pk]), secret.get(each.text), students.get(each.pk, 0))
            for each in questions
        ],
    }
    return render(request, "grading/practice/overview.html", context)


@require_POST
def change_practice(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    step = request.POST.get("step")
    with reporting_refusal(request):
        if step == "copy":
            assignment = actions.copy_for_practice(assignment)
        elif step in ("on", "off"):
            actions.set_practice(assignment, step == "on")
        elif step == "show" and assignment.is_practice:
            show_references(assignment, despite_open=True)
        elif step == "hide" and assignment.is_practice:
            hide_references(assignment)
    return redirect("practice_overview", assignment.pk)
