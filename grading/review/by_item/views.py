from uuid import UUID

from django.contrib import messages
from django.core import signing
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from courses.access import STAFF, Request, fetch
from courses.pages.paging import page_of
from grading.marks import writer
from grading.marks.blindness import VisibleSuggestions
from grading.models import QuestionRubric, RubricItem
from grading.pipeline.status import is_refreshing
from grading.review.by_item.actions import save_verdicts
from grading.review.by_item.listing import Listing, listed_for
from grading.review.by_item.rows import ItemRowSnapshot, load_rows
from grading.review.queue import Queue

ROWS = 30
LAST_SAVE = "last_item_save"  # a key of the session: the item, and the decision that Undo takes back


def item_answers(request: Request, item_id: int) -> HttpResponse:
    item = fetch(request, RubricItem, item_id, STAFF)
    if request.method != "POST":
        return _show(request, item)
    if "undo" in request.POST:
        _undo(request, item)
    else:
        _save(request, item)
    return redirect(request.get_full_path())


def _save(request: Request, item: RubricItem) -> None:
    try:
        shown = [ItemRowSnapshot.read(token, item.pk) for token in request.POST.getlist("row")]
    except signing.BadSignature:
        raise BadRequest("These rows are not from this item's page.") from None
    ticked = request.POST.getlist("ticked")
    rows = [(seen, "tick_all" in request.POST or str(seen.answer_ids[0]) in ticked) for seen in shown]
    saved = save_verdicts(item, rows, request.user, keep_points="keep_points" in request.POST)
    if saved.decision:
        request.session[LAST_SAVE] = [item.pk, str(saved.decision)]
        text = ngettext(
            "The item was decided for %(count)s answer.",
            "The item was decided for %(count)s answers.",
            saved.decided,
        )
        messages.success(request, text % {"count": saved.decided})
    if saved.overtaken:
        text = ngettext(
            "%(count)s answer was not saved, because its mark or the item changed. Look at it again.",
            "%(count)s answers were not saved, because their marks or the item changed. Look at them again.",
            saved.overtaken,
        )
        messages.warning(request, text % {"count": saved.overtaken})


def _last_save(request: Request, item: RubricItem) -> str | None:
    item_id, decision = request.session.get(LAST_SAVE, (None, None))
    return decision if item_id == item.pk else None


def _undo(request: Request, item: RubricItem) -> None:
    decision = _last_save(request, item)
    if decision == request.POST["undo"]:
        del request.session[LAST_SAVE]
        if writer.undo(UUID(decision), request.user):
            messages.success(request, _("Your last save was taken back."))
            return
    messages.warning(request, _("That mark has changed since, so nothing was undone."))


def _show(request: Request, item: RubricItem) -> HttpResponse:
    question = item.question
    rubric, visible = QuestionRubric.of(question), VisibleSuggestions(request, [question.pk])
    listing = Listing(request.GET["show"]) if request.GET.get("show") in Listing.values else Listing.OPEN
    is_refreshing_now = is_refreshing([question.pk])  # asked first, so that the rows are no older
    groups = [] if item.is_retired else listed_for(item, visible, listing)
    is_unscored = not visible.marks_blind and not any(group[0].suggested for group in groups)
    # Before its first save, the offer waits for what the answer that gave the item has taught.
    is_new_offer = listing == Listing.FITS and not _last_save(request, item)
    page = page_of(request, groups, ROWS)
    context = {
        "question": question,
        "item": item,
        "rubric": rubric,
        "listing": listing,
        "listings": [one for one in Listing if not (one == Listing.FITS and visible.marks_blind)],
        "is_waiting": is_refreshing_now and is_new_offer,
        "is_unscored": is_refreshing_now and is_unscored,
        "page": page,
        "found": sum(map(len, groups)),
        "rows": load_rows(item, rubric, list(page)),
        "last_save": _last_save(request, item),
        "onward": Queue.around(request, question).onward,
        "tab_url": reverse("answers", args=[question.pk]),
    }
    return render(request, "grading/review/item_answers.html", context)
