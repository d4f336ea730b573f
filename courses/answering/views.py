"""A student's pages. The signed page token guards these forms against forgery: see `page_token`."""

from datetime import UTC, datetime
from secrets import token_hex
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from courses.access import INSTRUCTOR, STUDENT, Request, fetch
from courses.accounts.sessions import hold_answers, take_held_answers
from courses.answering.actions.drafts import SaveResult, receive
from courses.answering.forms import WORD, SentAnswers, edition_of, page_token, read_sent_answers
from courses.answering.pads import pad_of
from courses.answering.page_state import page_state
from courses.answering.status import SubmissionStatus, status_of
from courses.answering.work import work_on
from courses.models import Assignment
from courses.models.assignments import MAX_TEXT


def _fetch_visible(request: Request, assignment_id: int, or_practice: bool = False) -> Assignment:
    assignment = fetch(request, Assignment, assignment_id, STUDENT)
    if not (assignment.opens_at or assignment.released_at) or (assignment.is_practice and not or_practice):
        raise Http404
    return assignment


def _read_own_sheet(request: Request, data: QueryDict) -> SentAnswers:
    sent = read_sent_answers(data)
    if sent.user_id != request.user.pk:
        raise PermissionDenied(_("This page was opened under another account. Nothing was saved."))
    return sent


def _receive(request: Request, assignment: Assignment, sent: SentAnswers, hand_in: bool) -> SaveResult:
    stamp = request.META.get("shortmark.arrived_at")
    arrived_at = datetime.fromtimestamp(stamp, UTC) if stamp else timezone.now()
    if not assignment.has_opened(arrived_at):
        raise PermissionDenied(_("This assignment is not open."))
    outcome = receive(assignment, request.enrolment, sent, arrived_at, hand_in)
    if outcome.is_outdated:
        messages.warning(request, _("The questions have changed. Check your answers, then hand in again."))
    return outcome


def _context(request: Request, status: SubmissionStatus) -> dict[str, Any]:
    work = work_on(status.assignment, status.submission)
    page = token_hex(8)
    return {
        "assignment": status.assignment,
        "status": status,
        "work": work,
        "edition": edition_of(item.question for item in work),
        "state": page_state(status),
        "page_token": page_token(request.user, page),
        "page_id": page,
        "word_pattern": WORD,
        "max_text": MAX_TEXT,
    }


def _render_answering_page(request: Request, context: dict[str, Any]) -> HttpResponse:
    pad = pad_of(request.user.pk, context["page_id"])
    return render(request, "courses/answering/answer.html", context | {"pad": pad})


def _sign_in_first(request: Request, assignment_id: int) -> HttpResponse:
    """Without JavaScript, text sent after the session ended waits in the new session for its author."""
    if "page" in request.POST:
        hold_answers(request, read_sent_answers(request.POST).user_id, assignment_id)
        messages.warning(request, _("You were signed out. Sign in again to save your answers."))
    return redirect_to_login(request.path)


def _take_form(request: Request, assignment: Assignment, data: QueryDict, hand_in: bool) -> HttpResponse:
    sent = _read_own_sheet(request, data)
    outcome = _receive(request, assignment, sent, hand_in)
    if outcome.is_late or outcome.is_handed_in:
        return redirect("receipt", assignment.pk)
    if outcome.conflicts or outcome.errors or outcome.is_blank:
        context = _context(request, outcome.status)
        context["needs_attention"] = bool(outcome.conflicts or outcome.errors)
        context["is_blank"] = outcome.is_blank
        for work in context["work"]:
            pk = work.question.pk
            work.conflict, work.error = outcome.conflicts.get(pk), outcome.errors.get(pk, "")
            if pk in sent.entries and pk not in outcome.saved:
                work.refused_text, work.refused_base = sent.entries[pk].text, sent.entries[pk].base
        return _render_answering_page(request, context)
    if sent.entries:
        messages.success(request, _("Saved, but not handed in yet."))
    return redirect("answer_assignment", assignment.pk)


@login_not_required
@csrf_exempt
def answer_assignment(request: Request, assignment_id: int) -> HttpResponse:
    if not request.user.is_authenticated:
        return _sign_in_first(request, assignment_id)
    assignment = _fetch_visible(request, assignment_id, or_practice=True)
    if assignment.is_practice:
        return redirect("practice", assignment.pk)
    if request.method == "POST":
        return _take_form(request, assignment, request.POST, "hand_in" in request.POST)
    if held := take_held_answers(request, assignment_id):
        return _take_form(request, assignment, held, hand_in=False)
    status = status_of(assignment, request.enrolment)
    if status.state == "upcoming" or (status.may_write and assignment.time_limit and not status.started_at):
        return render(request, "courses/answering/start.html", _context(request, status))
    if not status.may_write:
        return redirect("receipt", assignment_id)
    return _render_answering_page(request, _context(request, status))


@require_POST
@csrf_exempt
def save_answers(request: Request, assignment_id: int) -> HttpResponse:
    """The same form, sent by the page's script. With no text it only asks for news, and takes no lock."""
    assignment = _fetch_visible(request, assignment_id)
    sent, hand_in = _read_own_sheet(request, request.POST), "hand_in" in request.POST
    if sent.entries or hand_in:
        outcome = _receive(request, assignment, sent, hand_in)
    else:
        status = status_of(assignment, request.enrolment)
        outcome = SaveResult(status, is_late=not status.may_write)
    state = page_state(outcome.status)
    if "digest" in request.POST and request.POST["digest"] != state["digest"]:
        context = {"assignment": assignment, "status": outcome.status, "state": state}
        state["terms"] = render_to_string("courses/answering/terms.html", context)
    conflicts = {
        pk: {"text": draft.text, "version": draft.version} for pk, draft in outcome.conflicts.items()
    }
    return JsonResponse(
        {
            "saved": {pk: draft.version for pk, draft in outcome.saved.items()},
            "conflicts": conflicts,
            "errors": outcome.errors,
            "late": outcome.is_late,
            "handed_in": outcome.is_handed_in,
            "outdated": outcome.is_outdated,
            "blank": outcome.is_blank,
            **state,
        }
    )


@require_safe
def earlier_pad(request: Request, assignment_id: int) -> HttpResponse:
    """Anyone else who names the page gets a pad of their own, which opens nothing."""
    _fetch_visible(request, assignment_id)
    return JsonResponse({"pad": pad_of(request.user.pk, request.GET.get("page", ""))})


@require_safe
def receipt(request: Request, assignment_id: int) -> HttpResponse:
    status = status_of(_fetch_visible(request, assignment_id), request.enrolment)
    if status.state == "upcoming":
        return redirect("answer_assignment", assignment_id)
    context = _context(request, status)
    context["has_pending"] = any(work.pending_draft for work in context["work"])
    is_time_up = context["state"]["phase"] == "time-up"
    context["awaits_collection"] = is_time_up and context["has_pending"] and not status.is_handed_in_by_choice
    context["has_late"] = any(work.late_texts for work in context["work"])
    return render(request, "courses/answering/receipt.html", context)


@require_safe
def preview_assignment(request: Request, assignment_id: int) -> HttpResponse:
    assignment = fetch(request, Assignment, assignment_id, INSTRUCTOR)
    if assignment.is_practice:
        return redirect("preview_practice", assignment.pk)
    context = _context(request, SubmissionStatus(assignment, None, None, timezone.now()))
    return render(request, "courses/answering/answer.html", context | {"is_preview": True})
