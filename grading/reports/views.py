from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from courses.access import STAFF, Request, fetch
from courses.models import Question
from courses.pages.paging import page_of
from grading.marks.blindness import VisibleSuggestions
from grading.marks.scope import fetch_scope
from grading.reports.compared import count_being_scored
from grading.reports.insights import insights_of
from grading.reports.item_shares import item_shares


@require_safe
def compare(request: Request, **ids: int) -> HttpResponse:
    from grading.reports.comparison import FEWEST, MarkComparison
    from grading.reports.pairs import full_marks, pairs_in

    scope = fetch_scope(request, ids)
    question_ids = list(scope.questions.values_list("pk", flat=True))
    visible = VisibleSuggestions(request, question_ids)
    being_scored = count_being_scored(question_ids)  # first, so that partial figures never pass for final
    pairs, full = pairs_in(scope, visible), full_marks(scope)
    context = {
        "blind": MarkComparison(pairs[pairs.is_blind], full),
        "seen": MarkComparison(pairs[~pairs.is_blind], full),
        "disagreements": MarkComparison(pairs, full).disagreements(),
        "being_scored": being_scored,
        "marks_blind": visible.marks_blind,
        "first_question": scope.questions.first(),
        "full": full,
        "half": full / 2,
        "fewest": FEWEST,
        "unit": "" if scope.question else "%",
        "digits": -2 if scope.question else 0,
        "consistency_url": scope.url("consistency"),
    }
    return render(request, "grading/reports/compare.html", scope.context() | context)


@require_safe
def consistency(request: Request, **ids: int) -> HttpResponse:
    from grading.reports.consistency import clashes_in

    scope = fetch_scope(request, ids)
    questions = scope.questions.select_related("assignment").in_bulk()
    page = page_of(request, clashes_in(scope, VisibleSuggestions(request, questions)), 25)
    clashes = [(questions[clash.question_id], (clash.one, clash.other)) for clash in page]
    context = {"page": page, "clashes": clashes}
    return render(request, "grading/reports/consistency.html", scope.context() | context)


@require_safe
def insights(request: Request, question_id: int) -> HttpResponse:
    question = fetch(request, Question, question_id, STAFF)
    visible = VisibleSuggestions(request, [question.pk])
    found = insights_of(question, visible)
    context = {
        "question": question,
        "insights": found,
        "shares": item_shares(question, visible, set(found.non_answers)),
    }
    return render(request, "grading/reports/insights.html", context)
