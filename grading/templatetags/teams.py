"""What calibration and second marking add to other features' pages."""

from typing import Any

from django import template

from courses.models import Assignment
from grading.marks.blindness import VisibleSuggestions
from grading.marks.scope import Scope
from grading.marks.withheld import blind_work_of
from grading.models import QuestionRubric, RubricItem, SecondMark, Ticks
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
    }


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
