from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Case, Count, Q, When
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from courses.access import INSTRUCTOR, STAFF, Request, fetch
from courses.models import Answer, Assignment, User
from courses.pages.paging import page_of
from grading.finishing.forms import BlindForm
from grading.marks.alike import mark_of
from grading.marks.assessing import as_it_would_be_now
from grading.marks.blindness import among, check_may_see_mark, withheld_in
from grading.marks.content import MarkContent
from grading.models import SecondMark
from grading.second_marking import actions
from grading.second_marking.actions import second_marks_of
from grading.second_marking.forms import SendForSecondMarkForm

LISTED = 25


def second_marking(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    form = SendForSecondMarkForm(assignment, request.POST or None)
    if form.is_valid() and _send(request, assignment, form):
        return redirect("second_marking", assignment.pk)
    rows = second_marks_of(assignment)
    is_undecided = Q(pk__in=rows.given().undecided().values("pk"))
    given = rows.given().exclude(among(withheld_in(request, assignment)))
    given = given.annotate(is_undecided=Case(When(is_undecided, then=True), default=False))
    page = page_of(
        request, given.order_by("-is_undecided", "-differs", "pk").values_list("pk", "is_undecided"), LISTED
    )
    related = ("answer__question", "answer__mark", "first__marker", "marker")
    listed = SecondMark.objects.select_related(*related).in_bulk([pk for pk, _state in page])
    waiting = dict(rows.waiting().values_list("marker").annotate(Count("pk")))
    stranded = dict(rows.exclude(marker__in=waiting).stranded().values_list("marker").annotate(Count("pk")))
    waiting |= stranded
    done = dict(rows.given().values_list("marker").annotate(Count("pk")))
    markers = User.objects.filter(pk__in=[*waiting, *done]).order_by("sort_name")
    context = {
        "form": form,
        "markers": [(one, done.get(one.pk, 0), waiting.get(one.pk, 0)) for one in markers],
        "stranded": sum(stranded.values()),
        "page": page,
        "rows": [(listed[pk], state) for pk, state in page],
    }
    return render(request, "grading/second_marking/second_marking.html", _frame(assignment) | context)


def _send(request: Request, assignment: Assignment, form: SendForSecondMarkForm) -> bool:
    chosen = form.cleaned_data
    first = chosen["first_marker"].user if chosen["first_marker"] else None
    try:
        sent = actions.send(assignment, chosen["marker"].user, first, chosen["percent"], chosen["tolerance"])
    except ValidationError as refusal:
        form.add_error(None, refusal)
        return False
    text = ngettext(
        "%(count)s answer waits for its second mark.",
        "%(count)s answers wait for their second mark.",
        sent.answers,
    )
    messages.success(request, text % {"count": sent.answers})
    if sent.own:
        text = ngettext(
            "%(count)s answer was left out, because this person has marked it.",
            "%(count)s answers were left out, because this person has marked them.",
            sent.own,
        )
        messages.info(request, text % {"count": sent.own})
    return True


@require_POST
def take_back(request: Request, assignment_id: int, marker_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    actions.take_back(assignment, marker_id)
    return redirect("second_marking", assignment.pk)


@require_safe
def next_second_mark(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, STAFF)
    waiting = second_marks_of(assignment).waiting().filter(marker=request.user)
    if pk := waiting.order_by("answer__question__position", "pk").values_list("pk", flat=True).first():
        return redirect("second_mark", pk)
    messages.success(request, _("No answer waits for your second mark."))
    return redirect("assignment", assignment.pk)


def second_mark(request: Request, answer_id: int) -> HttpResponse:
    answer = fetch(request, Answer, answer_id, STAFF)
    assignment = answer.question.assignment
    own = second_marks_of(assignment).filter(marker=request.user)
    form = BlindForm(answer.question, None, request.POST if request.method == "POST" else None)
    if not (form.is_bound or own.waiting().filter(pk=answer.pk).exists()):
        return redirect("next_second_mark", assignment.pk)
    if form.is_valid():
        try:
            actions.give(answer, request.user, form.content())
        except ValidationError as refusal:
            form.add_error(None, refusal)
        else:
            return redirect("next_second_mark", assignment.pk)
    done = own.given().count()
    context = {
        "assignment": assignment,
        "tab_url": reverse("assignment", args=[assignment.pk]),
        "answer": answer,
        "form": form,
        "done": done,
        "sample": done + own.waiting().count(),
    }
    return render(request, "grading/second_marking/second_mark.html", context)


def decide_difference(request: Request, answer_id: int) -> HttpResponse:
    second = fetch(request, SecondMark, answer_id, INSTRUCTOR, points__isnull=False)
    answer, question = second.answer, second.answer.question
    check_may_see_mark(request, answer)
    seen = actions.version_of(answer)  # first, so that the mark on the page is no older
    mark, choice = mark_of(answer), request.POST.get("choice")
    form = BlindForm(
        question, MarkContent.of(mark) if mark else None, request.POST if choice == "own" else None
    )
    form.fields["points"].widget.attrs.pop("autofocus", None)  # the two marks are to be read first
    second_now = as_it_would_be_now(second, question)
    if choice in ("keep", "second") or form.is_valid():
        content = form.content() if choice == "own" else None
        if choice == "second":
            content = second_now
        try:
            actions.decide(second, request.user, content, request.POST.get("seen", ""))
        except ValidationError as refusal:
            messages.error(request, " ".join(refusal.messages))
        else:
            return _to_next_difference(request, question.assignment)
    context = {
        "second": second,
        "second_points_now": second_now.points,
        "is_undecided": SecondMark.objects.undecided().filter(pk=second.pk).exists(),
        "answer": answer,
        "mark": mark,
        "has_changed": seen != str(second.first_id),
        "copies": actions.decided_with(second).count(),
        "seen": seen,
        "form": form,
    }
    return render(request, "grading/second_marking/difference.html", _frame(question.assignment) | context)


def _to_next_difference(request: Request, assignment: Assignment) -> HttpResponse:
    messages.success(request, _("Your decision was saved."))
    left = second_marks_of(assignment).undecided().exclude(among(withheld_in(request, assignment)))
    if pk := left.order_by("pk").values_list("pk", flat=True).first():
        return redirect("decide_difference", pk)
    return redirect("second_marking", assignment.pk)


def _frame(assignment: Assignment) -> dict[str, object]:
    return {"assignment": assignment, "tab_url": reverse("second_marking", args=[assignment.pk])}
