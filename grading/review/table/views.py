from collections.abc import Sequence
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from courses.access import STAFF, Request, fetch
from courses.models import Question
from courses.pages.paging import page_of
from grading.finishing.outlook import is_large, outlook_for
from grading.marks import writer
from grading.marks.blindness import VisibleSuggestions, marks_blind
from grading.marks.notices import say_marked
from grading.models import MarkChange
from grading.review.queue import UNDO_WINDOW
from grading.review.table.actions import save_rows
from grading.review.table.boxes import Boxes, boxes_of
from grading.review.table.forms import TableMarksForm
from grading.review.table.likeness import by_likeness
from grading.review.table.query import LIKENESS, TableForm
from grading.review.table.rows import TableRow, group_equal, load_rows

ROWS = 40
LAST_SAVE = "last_table_save"  # a key of the session: the decision that Undo takes back


def answers(request: Request, question_id: int) -> HttpResponse:
    """The page is one form, so that a search, a sort or a change of page first saves what was typed."""
    question = fetch(request, Question, question_id, STAFF)
    if request.method != "POST":
        return _show_page(request, question)
    form = TableMarksForm(question, request.POST)
    if "undo" in request.POST:
        _undo(request, question)
        is_done = not form.has_input
    else:
        is_done = form.is_valid() and _save(request, question, form)
    return redirect(_next_url(request, question)) if is_done else _show_unsaved(request, question, form)


def _save(request: Request, question: Question, form: TableMarksForm) -> bool:
    if not form.inputs:
        return True
    try:
        saved = save_rows(question, form.inputs, request.user)
    except ValidationError as error:
        form.add_error(None, error)
        return False
    if saved.marked:
        request.session[LAST_SAVE] = str(saved.decision)
        say_marked(request, saved.marked)
    if saved.revised:
        text = ngettext(
            "%(count)s answer has been revised since. Your mark stays with the version you read.",
            "%(count)s answers have been revised since. Your marks stay with the versions you read.",
            saved.revised,
        )
        messages.warning(request, text % {"count": saved.revised})
    return True


def _last_save(request: Request, question: Question) -> UUID | None:
    """The marker's latest save on this table, while any of it stands."""
    decision = request.session.get(LAST_SAVE)
    if not decision:
        return None
    standing = MarkChange.objects.filter(
        decision=decision,
        answer__mark__decision=decision,
        answer__question=question,
        changed_at__gt=timezone.now() - UNDO_WINDOW,
    )
    return UUID(decision) if standing.exists() else None


def _undo(request: Request, question: Question) -> None:
    decision = _last_save(request, question)
    if decision and str(decision) == request.POST["undo"] and (count := writer.undo(decision, request.user)):
        text = ngettext(
            "%(count)s mark is as it was before.", "%(count)s marks are as they were before.", count
        )
        messages.success(request, text % {"count": count})
    else:
        messages.warning(request, _("That mark has changed since, so nothing was undone."))


def _next_url(request: Request, question: Question) -> str:
    """The page that was asked for. Another search or order starts at its first page."""
    query = TableForm(request.course, request.POST).chosen
    is_same_list = query == TableForm(request.course, request.GET).chosen
    if is_same_list and (page := request.POST.get("page") or request.GET.get("page")):
        query["page"] = page
    return reverse("answers", args=[question.pk], query=query)


def _show_page(request: Request, question: Question) -> HttpResponse:
    query, visible = TableForm(request.course, request.GET), VisibleSuggestions(request, [question.pk])
    groups = group_equal(query.answers(question, visible))
    if query.chosen.get("sort") == LIKENESS:
        groups = [groups[index] for index in by_likeness(question, [group[0].text for group in groups])]
    page = page_of(request, groups, ROWS)
    table_form = TableMarksForm(question)
    rows = [
        (row, boxes_of(row)) for row in load_rows(request, question, list(page), visible, table_form.rubric)
    ]
    context = {"query": query, "form": table_form, "page": page, "found": sum(map(len, groups))}
    return _render(request, question, rows, context)


def _show_unsaved(request: Request, question: Question, form: TableMarksForm) -> HttpResponse:
    """The rows that were sent, in their order, even if the search would no longer find them."""
    sent = {pk: row for row in form.rows for pk in row.seen.answer_ids}
    places = {pk: place for place, pk in enumerate(sent)}
    visible = VisibleSuggestions(request, [question.pk])
    groups = group_equal(question.answers.filter(pk__in=sent.keys() - visible.withheld_ids))
    # An equal answer that had a row of its own keeps it, with what was typed there.
    parts = []
    for group in groups:
        for row in {sent[member.pk] for member in group}:
            parts.append([member for member in group if sent[member.pk] is row])
    parts.sort(key=lambda part: places[part[0].pk])
    loaded = load_rows(request, question, parts, visible, form.rubric)
    rows = [(row, boxes_of(row, sent[row.answer.pk])) for row in loaded]
    return _render(request, question, rows, {"query": TableForm(request.course, request.POST), "form": form})


def _render(
    request: Request, question: Question, rows: Sequence[tuple[TableRow, Boxes]], context: dict[str, object]
) -> HttpResponse:
    context |= {
        "question": question,
        "rows": rows,
        "has_sure": any(row.is_sure for row, _boxes in rows),
        "outlook": None if is_large(question.assignment) else outlook_for(request, question.assignment),
        "last_save": _last_save(request, question),
        "marks_blind": marks_blind(request),
        "is_open": not request.course.archived_at,
    }
    return render(request, "grading/review/answers.html", context)
