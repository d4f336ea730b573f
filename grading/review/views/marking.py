"""The queue, and the page on which an answer is marked."""

from collections import Counter
from dataclasses import replace

from django import forms
from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from courses.access import STAFF, Request, fetch
from courses.models import Answer, Assignment, Question
from courses.resubmission.tokens import sent_fields
from grading.corrections.forms import MakeReferenceForm
from grading.marks import writer
from grading.marks.blindness import BLIND, marks_blind
from grading.marks.progress import progress_among
from grading.marks.writer import POINTS_CHANGED
from grading.models import Visit
from grading.pipeline.outdated import awaits_reassessment
from grading.review import visits
from grading.review.actions import CollisionError, PointsChangedError, decide
from grading.review.forms import MarkForm
from grading.review.page import ReviewPage
from grading.review.queue import HELPING, READING_SURE, Queue
from grading.review.snapshot import PageSnapshot

COMMENT_KEYS = "qwertyio"


@require_safe
def review_assignment(request: Request, assignment_id: int) -> HttpResponse:
    return _show_next(Queue(request, fetch(request, Assignment, assignment_id, STAFF)))


@require_safe
def review(request: Request, question_id: int) -> HttpResponse:
    question = fetch(request, Question, question_id, STAFF)
    return _show_next(Queue(request, question.assignment, question))


def answer(request: Request, answer_id: int) -> HttpResponse:
    answer = fetch(request, Answer, answer_id, STAFF)
    form = None
    if request.method == "POST" and answer.text:
        form = MarkForm(answer, request.POST)
        if form.is_valid() and (response := _save(request, answer, form)):
            return response
    visit = visits.open_answer(answer, request.enrolment)
    return _show(Queue.around(request, answer.question), visit, form)


@require_POST
def skip(request: Request, answer_id: int) -> HttpResponse:
    answer = fetch(request, Answer, answer_id, STAFF)
    visits.skip(answer, request.enrolment)
    return redirect(_onward(request, answer.question))


@require_POST
def undo(request: Request, question_id: int) -> HttpResponse:
    queue = Queue.around(request, fetch(request, Question, question_id, STAFF))
    mark = queue.latest_mark()
    if (
        mark
        and str(mark.decision) == request.POST.get("decision")
        and writer.undo(mark.decision, request.user)
    ):
        messages.success(request, _("Your mark was taken back."))
        return redirect(reverse("answer", args=[mark.pk]) + queue.query)
    messages.warning(request, _("That mark has changed since, so nothing was undone."))
    return redirect(queue.url)


@require_POST
def preferences(request: Request, question_id: int) -> HttpResponse:
    question = fetch(request, Question, question_id, STAFF)
    if "blind" in request.POST:
        request.session[BLIND] = forms.BooleanField().to_python(request.POST["blind"])
    if "help" in request.POST:
        request.session[HELPING] = Queue.around(request, question).url
    if "read_sure" in request.POST:
        request.session[READING_SURE] = Queue.around(request, question).url
    return redirect(_onward(request, question))


def _save(request: Request, answer: Answer, form: MarkForm) -> HttpResponse | None:
    mark_input = form.mark_input()
    try:
        left_alone = decide(answer, mark_input, request.user)
    except PointsChangedError:
        form.add_error("seen", POINTS_CHANGED)
        return None
    except CollisionError as collision:
        return _show_collision(request, answer, mark_input.seen, collision)
    if count := len(left_alone):
        text = ngettext(
            "%(count)s answer like that one has another mark, which was kept.",
            "%(count)s answers like that one have other marks, which were kept.",
            count,
        )
        messages.warning(request, text % {"count": count})
    if Answer.objects.filter(pk=answer.pk, is_current=False).exists():
        messages.warning(
            request, _("The student has revised that answer. Your mark stays with the version you read.")
        )
    return redirect(_onward(request, answer.question))


def _show_collision(
    request: Request, answer: Answer, seen: PageSnapshot, collision: CollisionError
) -> HttpResponse:
    """Shows every mark that “Use my mark” would replace, and lets it replace no other."""
    shown = {str(mark.decision) for mark in [collision.theirs, *(one.mark for one in collision.others)]}
    insisting = QueryDict(urlencode(sent_fields(request)), mutable=True)
    insisting["seen"] = replace(seen, overruled=sorted(shown)).sign(answer.pk)
    context = {
        "question": answer.question,
        "answer": answer,
        "collision": collision,
        "others": list(Counter(one.text for one in collision.others).items()),
        "fields": insisting,
        "onward": _onward(request, answer.question),
        "tab_url": reverse("review", args=[answer.question_id]),
    }
    return render(request, "grading/review/collision.html", context, status=409)


def _show_next(queue: Queue) -> HttpResponse:
    sure, only_sure = queue.outlook.estimate.acceptable, False
    try:
        if visit := visits.take_next(queue, sure):
            return _show(queue, visit)
    except visits.OnlySureLeftError:
        only_sure = True
    elsewhere = [
        one for one in queue.outlook.unread if queue.question and one.question_id != queue.question.pk
    ]
    has_more = any(not (only_sure and one.key in sure) for one in elsewhere)
    context = _position(queue, None) | {"only_sure": only_sure, "has_more": has_more}
    return render(queue.request, "grading/review/done.html", context)


def _show(queue: Queue, visit: Visit, form: MarkForm | None = None) -> HttpResponse:
    request = queue.request
    question = next(one for one in queue.questions if one.pk == visit.question_id)
    related = ("suggestion", "mark__marker", "submission__enrolment")
    review_page = ReviewPage(
        request, question.answers.select_related(*related).get(pk=visit.answer_id), visit
    )
    if review_page.displayed:
        visits.note_suggestion_seen(visit)
    form = form or MarkForm(review_page.answer, initial=review_page.initial)
    ticked = set(map(str, form["saved"].value() or []))
    context = _position(queue, visit) | {
        "question": question,
        "has_outdated_marks": request.enrolment.is_instructor and awaits_reassessment(question),
        "review_page": review_page,
        "answer": review_page.answer,
        "form": form,
        "seen_token": form.next_token(review_page.token),
        "group": [(wording, form.is_in_group(wording.answer.pk)) for wording in review_page.group],
        "saved_comments": [
            (comment, str(comment.pk) in ticked, COMMENT_KEYS[at : at + 1])
            for at, comment in enumerate(review_page.saved_comments)
        ],
        "reference_form": MakeReferenceForm(),
    }
    return render(request, "grading/review/answer.html", context)


def _position(queue: Queue, visit: Visit | None) -> dict[str, object]:
    """How far the marker has come, and the ways back."""
    previous, progress = queue.visit_before(visit), progress_among(queue.answers)
    own_progress = progress_among(queue.answers.filter(queue.share)) if queue.share else progress
    question = None if visit else queue.question
    return {
        "queue": queue,
        "assignment": queue.assignment,
        "question": question,
        "tab_url": queue.url,
        "outlook": queue.outlook,
        "progress": progress,
        "own_progress": None if own_progress == progress else own_progress,
        "previous": previous,
        "is_new_question": visit and previous and previous.question_id != visit.question_id,
        "latest": queue.latest_mark(),
        "has_outdated_marks": question and queue.marker.is_instructor and awaits_reassessment(question),
        "marks_blind": marks_blind(queue.request),
    }


def _onward(request: Request, question: Question) -> str:
    """The page that the marker came from, or else the queue."""
    url = request.GET.get("next", "")
    is_ours = url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, None)
    return url if is_ours else Queue.around(request, question).url
