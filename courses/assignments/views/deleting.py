"""Deleting says what goes with it, and asks first."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from courses.access import INSTRUCTOR, Request, fetch
from courses.assignments.actions import assignments, questions
from courses.models import Answer, Assignment, Draft, LateText, Question
from courses.signals import count_marks, total_count


def _losses(doomed: QuerySet[Question]) -> dict[str, int]:
    answers = Answer.objects.filter(question__in=doomed)
    authors = [
        model.objects.filter(question__in=doomed).exclude(text="").order_by().values("submission")
        for model in (Answer, Draft, LateText)
    ]
    return {
        "questions": doomed.count(),
        "students": authors[0].union(*authors[1:]).count(),
        "answers": answers.filter(is_current=True).exclude(text="").count(),
        "marks": total_count(count_marks, [question.pk for question in doomed]),
    }


def _is_confirmed(request: Request, losses: dict[str, int]) -> bool:
    """The question is asked again if other students have written since it was shown."""
    if request.method != "POST":
        return False
    if request.POST.get("students") != str(losses["students"]):
        messages.warning(request, _("Students’ work has changed since you were asked. Nothing was deleted."))
        return False
    return True


def delete_question(request: Request, question_id: int) -> HttpResponse:
    question = fetch(request, Question, question_id, INSTRUCTOR)
    losses = _losses(Question.objects.filter(pk=question_id))
    if _is_confirmed(request, losses):
        questions.delete_question(question)
        messages.success(request, _("The question is deleted."))
        return redirect("questions", question.assignment_id)
    context = {"assignment": question.assignment, "question": question, "losses": losses}
    return render(request, "courses/assignments/delete.html", context)


def delete_assignment(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    losses = _losses(assignment.questions.all())
    if _is_confirmed(request, losses):
        assignments.delete_assignment(assignment)
        messages.success(request, _("The assignment is deleted."))
        return redirect("course", assignment.course_id)
    return render(request, "courses/assignments/delete.html", {"assignment": assignment, "losses": losses})
