"""What calibration and second marking add to other features' pages."""

from collections import defaultdict
from typing import Any

from django import template
from django.db.models import Exists, OuterRef

from courses.models import Assignment
from grading.marks.blindness import VisibleSuggestions
from grading.marks.scope import Scope
from grading.marks.withheld import blind_work_of
from grading.models import CalibrationAnswer, QuestionRubric, RubricItem, SecondMark, Ticks
from grading.second_marking.actions import second_marks_of

register = template.Library()


@register.inclusion_tag("grading/marks/blind_work.html", takes_context=True)
def blind_work(context: Any, assignment: Assignment, hides_answers: bool = False) -> dict[str, object]:
    """What waits for this marker."""
    work = blind_work_of(context.request)
    if not work.question_ids:
        return {}
    question_ids = list(assignment.questions.values_list("pk", flat=True))
    return {
        "assignment": assignment,
        "hides_answers": hides_answers,
        "practice": sum(len(work.practice[pk]) for pk in question_ids),
        "second": sum(len(work.second[pk]) for pk in question_ids),
    }


@register.inclusion_tag("grading/second_marking/unfinished.html")
def unfinished_second_marking(assignment: Assignment) -> dict[str, object]:
    rows = second_marks_of(assignment)
    if not rows.exists():
        return {}
    return {
        "assignment": assignment,
        "undecided": rows.undecided().count(),
        "waiting": rows.waiting().count(),
        "stranded": rows.stranded().count(),
    }


@register.simple_tag(takes_context=True)
def with_team_work(context: Any, tasks: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Adds to each course on the home page what waits for this marker. One query, where no team marks."""
    if not tasks:
        return []
    instructs = {task["enrolment"].course_id: task["enrolment"].is_instructor for task in tasks}
    in_assignment = {"answer__question__assignment": OuterRef("pk")}
    second, practice = (model.objects.filter(**in_assignment) for model in (SecondMark, CalibrationAnswer))
    found = defaultdict(list)
    for assignment in Assignment.objects.filter(Exists(second) | Exists(practice), course__in=instructs):
        work = blind_work(context, assignment) | {"assignment": assignment}
        if instructs[assignment.course_id]:
            rows = second_marks_of(assignment)
            work |= {"undecided": rows.undecided().count(), "stranded": rows.stranded().count()}
        if any(work.get(name) for name in ("practice", "second", "undecided", "stranded")):
            found[assignment.course_id].append(work)
    return [task | {"team_work": found[task["enrolment"].course_id]} for task in tasks]


@register.inclusion_tag("grading/second_marking/agreement.html", takes_context=True)
def marker_agreement(context: Any) -> dict[str, object]:
    from grading.second_marking.agreement import marker_pairs

    request = context.request
    if not SecondMark.objects.given().filter(answer__question__assignment__course=request.course).exists():
        return {}
    scope = Scope(request.course, context["assignment"], context["question"])
    visible = VisibleSuggestions(request, scope.questions.values_list("pk", flat=True))
    return {"pairs": marker_pairs(scope, visible)}


@register.filter
def items_decided_in(rubric: QuestionRubric, ticks: Ticks) -> list[tuple[RubricItem, bool]]:
    """Each with whether it is ticked. Deductions and comments are listed only where they are."""
    return [
        (item, pk in ticks.ticked)
        for pk, item in rubric.items.items()
        if pk in ticks.ticked or (pk in ticks.unticked and item.points > 0)
    ]
