"""The queue, and the page on which an answer is marked."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from courses.access import STAFF, Request, fetch
from courses.models import Answer, Assignment, Question
from courses.resubmission.tokens import sent_fields
from grading.corrections.forms import MakeReferenceForm
from grading.finishing.outlook import is_large
from grading.marks import writer
from grading.marks.blindness import BLIND, check_may_see_mark, marks_blind
from grading.marks.progress import progress_among
from grading.models import Mark, QuestionRubric, Visit
from grading.pipeline.outdated import awaits_reassessment
from grading.review import visits
from grading.review.actions import CollisionError, PointsChangedError, decide
from grading.review.by_item.listing import Listing
from grading.review.forms import AddedItemForm, MarkForm
from grading.review.page import ReviewPage
from grading.review.queue import HELPING, READING_SURE, Queue
from grading.review.snapshot import RUBRIC_CHANGED, PageSnapshot
from grading.rubrics.actions import add_item


@require_safe
def review_assignment(request: Request, assignment_id: int) -> HttpResponse:
    return _show_next(Queue(request, fetch(request, Assignment, assignment_id, STAFF)))


@require_safe
def review(request: Request, question_id: int) -> HttpResponse:
    question = fetch(request, Question, question_id, STAFF)
    return _show_next(Queue(request, question.assignment, question))


def answer(request: Request, answer_id: int) -> HttpResponse:
    answer = fetch(request, Answer, answer_id, STAFF)
    check_may_see_mark(request, answer)
    form = item_form = None
    if request.method == "POST" and answer.text:
        # Enter presses Save, which must not drop an item that is being typed.
        if "add_item" in request.POST or request.POST.get("item-text", "").strip():
            form = MarkForm(answer, request.POST, is_draft=True)
            item_form = _add_item(request, answer.question, form)
        else:
            form = MarkForm(answer, request.POST)
            if form.is_valid() and (response := _save(request, answer, form)):
                return response
    queue = Queue.around(request, answer.question)
    return _show(queue, visits.open_answer(answer, queue), form, item_form)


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


def _add_item(request: Request, question: Question, form: MarkForm) -> AddedItemForm | None:
    """Gives the item's form back if it has errors."""
    form.full_clean()
    adds_points = form.sent.is_sum_of_ticks if form.sent else False
    item_form = AddedItemForm(question, adds_points, request.POST)
    if not (form.sent and item_form.is_valid()):
        return item_form
    text, points = item_form.cleaned_data["text"], item_form.cleaned_data["points"]
    try:
        form.tick_added(add_item(question, text, points, request.user))
    except ValidationError as error:
        item_form.add_error(None, error)
        return item_form
    return None


def _save(request: Request, answer: Answer, form: MarkForm) -> HttpResponse | None:
    mark_input = form.mark_input()
    try:
        left_alone = decide(answer, mark_input, request.user)
    except PointsChangedError:
        has_same_points = str(answer.question.points) == mark_input.seen.out_of
        form.add_error("seen", RUBRIC_CHANGED if has_same_points else writer.POINTS_CHANGED)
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
    return redirect(_after_saving(request, answer, mark_input.seen.added_ids))


def _after_saving(request: Request, answer: Answer, added_ids: Sequence[int]) -> str:
    """First, for each item added with this mark, the earlier marks that it may fit."""
    url = _onward(request, answer.question)
    if not added_ids or marks_blind(request):
        return url
    if Mark.objects.filter(answer__question=answer.question).exclude(pk=answer.pk).exists():
        for pk in reversed(added_ids):
            url = reverse("item_answers", args=[pk], query={"show": Listing.FITS.value, "next": url})
    return url


def _show_collision(
    request: Request, answer: Answer, seen: PageSnapshot, collision: CollisionError
) -> HttpResponse:
    """Shows every mark that “Use my mark” would replace, and lets it replace no other."""
    shown = {str(mark.decision) for mark in [collision.theirs, *(one.mark for one in collision.others)]}
    insisting = QueryDict(urlencode(sent_fields(request)), mutable=True)
    insisting["seen"] = replace(seen, overruled=sorted(shown)).sign(answer.pk)
    rubric = QuestionRubric.of(answer.question)
    context = {
        "question": answer.question,
        "answer": answer,
        "collision": collision,
        "others": list(Counter(one.text for one in collision.others).items()),
        "their_items": rubric.ticked(collision.theirs.ticks),
        "my_items": rubric.ticked(collision.mine.ticks),
        "fields": insisting,
        "onward": _onward(request, answer.question),
        "tab_url": reverse("review", args=[answer.question_id]),
    }
    return render(request, "grading/review/collision.html", context, status=409)


def _show_next(queue: Queue) -> HttpResponse:
    only_sure = False
    try:
        if visit := visits.take_next(queue):
            return _show(queue, visit)
    except visits.OnlySureLeftError:
        only_sure = True
    elsewhere = queue.outlook.by_question(one for one in queue.all_questions if one not in queue.questions)
    has_more = any(one.unsure or not only_sure for one in elsewhere)
    context = _position(queue, None) | {"only_sure": only_sure, "has_more": has_more}
    return render(queue.request, "grading/review/done.html", context)


def _show(
    queue: Queue, visit: Visit, form: MarkForm | None = None, item_form: AddedItemForm | None = None
) -> HttpResponse:
    request = queue.request
    question = next(one for one in queue.questions if one.pk == visit.question_id)
    related = ("suggestion", "mark__marker", "submission__enrolment")
    review_page = ReviewPage(queue, question.answers.select_related(*related).get(pk=visit.answer_id), visit)
    if review_page.displayed:
        visits.note_suggestion_seen(visit)
    form = form or MarkForm(review_page.answer, initial=review_page.initial)
    context = _position(queue, visit) | {
        "question": question,
        "has_outdated_marks": request.enrolment.is_instructor and awaits_reassessment(question),
        "review_page": review_page,
        "answer": review_page.answer,
        "form": form,
        "seen_token": form.next_token(review_page.token),
        "group": [
            (one, form.is_in_group(one.answer.pk) if form.is_bound else one.is_ticked)
            for one in review_page.group
        ],
        "lines": review_page.lines(form.ticked_ids, form.added_ids),
        "item_form": item_form or AddedItemForm(question, review_page.is_sum_of_ticks),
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
        "outlook": None if visit and is_large(queue.assignment) else queue.outlook,
        "progress": progress,
        "own_progress": None if own_progress == progress else own_progress,
        "previous": previous,
        "is_new_question": visit and previous and previous.question_id != visit.question_id,
        "latest": queue.latest_mark(),
        "has_outdated_marks": question and queue.marker.is_instructor and awaits_reassessment(question),
        "marks_blind": marks_blind(queue.request),
    }


def _onward(request: Request, question: Question) -> str:
    return Queue.around(request, question).onward
