from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from courses.access import INSTRUCTOR, STAFF, Request, fetch
from courses.models import Answer, Assignment, Role
from courses.pages.paging import page_of
from courses.pages.refusals import reporting_refusal
from grading.calibration import actions
from grading.calibration.picking import candidates, spread_of
from grading.calibration.results import PracticeResult, practice_set
from grading.finishing.forms import BlindForm
from grading.marks.blindness import among, withheld_in
from grading.models import CalibrationAnswer, QuestionRubric

LISTED = 20


@require_safe
def calibration(request: Request, assignment_id: int) -> HttpResponse:
    """An instructor sees how each assistant did, and an assistant only how they did."""
    assignment = fetch(request, Assignment, assignment_id, STAFF)
    answers = practice_set(request, assignment)
    markers = [request.enrolment]
    if request.enrolment.is_instructor:
        markers = list(request.course.enrolments.staff().filter(role=Role.ASSISTANT))
    context = {
        "results": [PracticeResult.of(marker, answers) for marker in markers],
        "rows": [(one, [(marker, one.marks.get(marker.pk)) for marker in markers]) for one in answers],
    }
    return render(request, "grading/calibration/calibration.html", _frame(assignment) | context)


def pick(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    ticked = [int(pk) for pk in request.POST.getlist("answer") if pk.isdecimal() and len(pk) < 18]
    if request.method == "POST":
        with reporting_refusal(request):
            actions.add_answers(assignment, ticked)
            return redirect("calibration", assignment.pk)
    offered = candidates(assignment).exclude(among(withheld_in(request, assignment)))
    has_set = CalibrationAnswer.objects.filter(answer__question__assignment=assignment).exists()
    spread = [] if has_set else spread_of(offered)
    others = offered.exclude(pk__in=spread).order_by("question__position", "pk")
    page = page_of(request, others.values_list("pk", flat=True), LISTED)
    ids = [*(spread if page.number == 1 else []), *page]
    answers = Answer.objects.select_related("question", "mark").in_bulk(ids)
    context = {
        "answers": [answers[pk] for pk in ids],
        "ticked": ticked if request.method == "POST" else spread,
        "page": page,
    }
    return render(request, "grading/calibration/pick.html", _frame(assignment) | context)


@require_POST
def remove(request: Request, answer_id: int) -> HttpResponse:
    answer = fetch(request, Answer, answer_id, INSTRUCTOR)
    actions.remove_answer(answer)
    return redirect("calibration", answer.question.assignment_id)


@require_safe
def next_practice(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, STAFF)
    waiting = CalibrationAnswer.objects.waiting_for(request.user).filter(
        answer__question__assignment=assignment
    )
    if first := waiting.order_by("answer__question__position", "pk").first():
        return redirect("calibration_answer", first.pk)
    return redirect("calibration", assignment.pk)


def calibration_answer(request: Request, answer_id: int) -> HttpResponse:
    """An assistant marks it blind. After that, the page shows the instructor's mark beside theirs."""
    answer = fetch(request, CalibrationAnswer, answer_id, STAFF).answer
    assignment, marker = answer.question.assignment, request.enrolment
    form = BlindForm(answer.question, None, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            actions.practise(answer, marker, form.content())
        except ValidationError as refusal:
            form.add_error(None, refusal)
        else:
            return redirect("calibration_answer", answer.pk)
    answers = practice_set(request, assignment)
    shown = next(one for one in answers if one.answer == answer)
    context = _frame(assignment) | {
        "answer": answer,
        "done": sum(marker.pk in one.marks for one in answers),
        "sample": len(answers),
    }
    if form.is_bound or not (marker.is_instructor or marker.pk in shown.marks):
        return render(request, "grading/calibration/practise.html", context | {"form": form})
    markers = request.course.enrolments.filter(pk__in=shown.marks if marker.is_instructor else [marker.pk])
    context |= {
        "standard": shown.standard,
        "marks": [(one, shown.marks[one.pk]) for one in markers],
        "rubric": QuestionRubric.of(answer.question),
    }
    return render(request, "grading/calibration/answer.html", context)


def _frame(assignment: Assignment) -> dict[str, object]:
    return {"assignment": assignment, "tab_url": reverse("calibration", args=[assignment.pk])}
