"""New question and Edit, for every kind."""

from django.http import Http404, HttpResponse

from courses.access import INSTRUCTOR, Request, fetch
from courses.assignments.editor import KINDS, WrittenEditor
from courses.assignments.views.questions import write_question
from courses.models import Assignment, Question
from courses.models.assignments import Kind
from grading.keys.editor import KeyEditor


def new_question(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    last = assignment.questions.last() or Question()
    return _write(request, Question(assignment=assignment, points=last.points, step=last.step))


def edit_question(request: Request, question_id: int) -> HttpResponse:
    return _write(request, fetch(request, Question, question_id, INSTRUCTOR))


def _write(request: Request, question: Question) -> HttpResponse:
    kind = request.POST.get("switch") or request.POST.get("kind") or request.GET.get("kind") or question.kind
    if kind not in KINDS:
        raise Http404
    return write_question(request, question, kind, WrittenEditor if kind == Kind.WRITTEN else KeyEditor)
