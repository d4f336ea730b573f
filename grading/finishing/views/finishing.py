"""What is left to mark, and the ways to finish it."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from courses.access import INSTRUCTOR, STAFF, Request, fetch
from courses.models import Question
from courses.pages.paging import page_of
from courses.pages.refusals import reporting_refusal
from grading.finishing.actions.accepting import accept_rest, confirm_reading, undo_acceptance
from grading.finishing.actions.spot_checks import start_check
from grading.finishing.forms import CheckForm, ReadingForm
from grading.finishing.reading import wordings_of
from grading.finishing.statements import claim, next_number, prospect, sample_sizes, usual_size
from grading.finishing.status import checks_of, tally
from grading.marks.blindness import VisibleSuggestions
from grading.marks.notices import say_marked
from grading.marks.scope import Scope, fetch_scope
from grading.models import Acceptance, Mark

ONE_PAGE = 50  # different answers that a person can read at a sitting


def finish(request: Request, **ids: int) -> HttpResponse:
    scope = fetch_scope(request, ids)
    form = CheckForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with reporting_refusal(request):
            return redirect("spot_check", start_check(scope, **form.cleaned_data).pk)
    whole, by_question = tally(scope)
    checks = list(checks_of(scope).select_related("question"))
    sizes, number = sample_sizes(whole.pool), next_number(scope)
    size = form.cleaned_data.get("size") if form.is_bound else None
    context = {
        "form": form,
        "tally": whole,
        "questions": [(question, by_question[question.pk]) for question in scope.questions],
        "checks": checks,
        "open_checks": [check for check in checks if check.is_open],
        "offers": [
            (check, claim(check, whole.frozen_by[check.pk]))
            for check in checks
            if not check.is_open and whole.frozen_by[check.pk]
        ],
        "prospects": [prospect(whole.pool, size, number) for size in sizes],
        "chosen_size": size if size in sizes else usual_size(whole.pool),
        "is_small": whole.to_read <= ONE_PAGE,
        "acceptances": _acceptances(scope),
        "accept_url": scope.url("accept"),
    }
    return render(request, "grading/finishing/finish.html", scope.context() | context)


def _acceptances(scope: Scope) -> list[tuple[Acceptance, int]]:
    """Those with a mark in this scope, and how many of their marks still stand."""
    made = Acceptance.objects.filter(assignment=scope.assignment)
    marks = Mark.objects.filter(decision__in=made.values("decision"))
    counts = dict(marks.values_list("decision").annotate(Count("pk")))
    if scope.question:
        here = set(
            marks.filter(answer__question=scope.question).values_list("decision", flat=True).distinct()
        )
        counts = {decision: counts[decision] for decision in here}
    return [(one, counts[one.decision]) for one in made if one.decision in counts]


@require_POST
def accept(request: Request, **ids: int) -> HttpResponse:
    """Accept what a check froze (`check`), or what none covers (`unchecked`), or undo either (`undo`)."""
    scope = fetch_scope(request, ids, INSTRUCTOR)
    with reporting_refusal(request):
        if "undo" in request.POST:
            acceptance = get_object_or_404(Acceptance, assignment=scope.assignment, pk=_id(request, "undo"))
            count = undo_acceptance(acceptance, request.user)
            text = ngettext("%(count)s mark was removed.", "%(count)s marks were removed.", count)
            messages.success(request, text % {"count": count})
        elif "check" in request.POST:
            check = get_object_or_404(checks_of(scope), pk=_id(request, "check"))
            say_marked(request, accept_rest(scope, check, request.user))
        elif "unchecked" in request.POST:
            say_marked(request, accept_rest(scope, None, request.user))
    return redirect(scope.url("finish"))


def read_all(request: Request, question_id: int) -> HttpResponse:
    question = fetch(request, Question, question_id, STAFF)
    visible = VisibleSuggestions(request, [question.pk])
    wordings = wordings_of(question, visible)
    page = page_of(request, wordings, ONE_PAGE)
    is_reply = request.method == "POST"
    form = ReadingForm(question, wordings, request.POST) if is_reply else ReadingForm(question, list(page))
    if form.is_valid():
        with reporting_refusal(request):
            say_marked(request, confirm_reading(question, form.read(), request.user))
            if count := form.overtaken:
                text = ngettext(
                    "%(count)s answer was marked or revised meanwhile, and was left as it is.",
                    "%(count)s answers were marked or revised meanwhile, and were left as they are.",
                    count,
                )
                messages.warning(request, text % {"count": count})
            is_done = len(form.read()) == len(wordings)
            return redirect("finish_question" if is_done else "read_all", question.pk)
    context = {"question": question, "form": form, "page": page, "marks_blind": visible.marks_blind}
    return render(request, "grading/finishing/read_all.html", context)


def _id(request: Request, name: str) -> int:
    value = request.POST[name]
    return int(value) if value.isdecimal() and len(value) < 19 else 0
