"""What only the instructor may change about a question while it is being marked."""

from contextlib import suppress

from django.contrib import messages
from django.core import signing
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from courses.access import INSTRUCTOR, Request, fetch
from courses.models import Answer, Question
from courses.pages.paging import page_of
from courses.pages.refusals import reporting_refusal
from grading.corrections import actions
from grading.corrections.forms import MakeReferenceForm, MarkingOptionsForm, ReviewOneForm
from grading.corrections.outdated import changes_of
from grading.marks.blindness import VisibleSuggestions
from grading.marks.flag_labels import MUTABLE_FLAGS
from grading.pipeline.earlier import earlier_marks_of
from grading.pipeline.outdated import awaits_reassessment

ROWS = 100


def marking_settings(request: Request, question_id: int) -> HttpResponse:
    question = fetch(request, Question, question_id, INSTRUCTOR)
    initial = {"outcome": question.outcome, "muted_flags": question.muted_flags}
    form = MarkingOptionsForm(request.POST or None, initial=initial)
    if form.is_valid():
        actions.set_outcome(question, form.cleaned_data["outcome"])
        actions.mute_flags(question, form.cleaned_data["muted_flags"])
        messages.success(request, _("Saved."))
        return redirect("marking_settings", question.pk)
    context = {"question": question, "form": form, "earlier": earlier_marks_of(question)}
    return render(request, "grading/corrections/marking_settings.html", context)


def _back_to(answer: Answer, request: Request) -> HttpResponse:
    """The query tells the answer's page which queue it is in."""
    return redirect(reverse("answer", args=[answer.pk], query=request.GET))


@require_POST
def mute_flag(request: Request, answer_id: int) -> HttpResponse:
    answer = fetch(request, Answer, answer_id, INSTRUCTOR)
    if (flag := request.POST.get("flag")) in MUTABLE_FLAGS:
        actions.mute_flags(answer.question, [*answer.question.muted_flags, flag])
        messages.success(
            request, _("That flag is off for this question. Marking options can switch it on again.")
        )
    return _back_to(answer, request)


@require_POST
def make_reference(request: Request, answer_id: int) -> HttpResponse:
    answer = fetch(request, Answer, answer_id, INSTRUCTOR)
    if answer.question.has_key:
        raise Http404
    form = MakeReferenceForm(request.POST)
    if form.is_valid() and answer.text:
        with reporting_refusal(request):
            actions.make_reference(answer, form.cleaned_data["percent"])
            messages.success(
                request, _("This answer is now a reference. The suggestions are being made again.")
            )
    else:
        messages.error(request, _("A reference needs some text, and a credit from 0 to 100."))
    return _back_to(answer, request)


def accept_again(request: Request, question_id: int) -> HttpResponse:
    question = fetch(request, Question, question_id, INSTRUCTOR)
    salt = f"accept again {question.revision}"  # a list made before another change no longer holds
    if request.method == "POST":
        listed, ticked = _read_tokens(request, "listed", salt), _read_tokens(request, "changes", salt)
        actions.remember_ticks(question, {pk: credit for pk, (_decision, credit) in listed.items()}, ticked)
        if "review" in request.POST:
            return _to_review(request, question)
        count = actions.accept_again(question, ticked, request.user)
        text = ngettext("%(count)s mark was updated.", "%(count)s marks were updated.", count)
        messages.success(request, text % {"count": count})
        return redirect("accept_again", question.pk)
    is_waiting = awaits_reassessment(question)
    visible = VisibleSuggestions(request, [question.pk])
    page = page_of(request, changes_of(question, visible), ROWS)
    rows = [
        (change, signing.dumps([change.mark.pk, str(change.mark.decision), change.credit], salt=salt))
        for change in page
    ]
    context = {
        "question": question,
        "page": page,
        "rows": rows,
        "is_waiting": is_waiting,
        "marks_blind": visible.marks_blind,
    }
    return render(request, "grading/corrections/accept_again.html", context)


def _read_tokens(request: Request, name: str, salt: str) -> dict[int, tuple[str, float]]:
    """By answer: the decision that its mark had, and the credit that the page offered."""
    shown = {}
    for token in request.POST.getlist(name):
        with suppress(signing.BadSignature):
            answer_id, decision, credit = signing.loads(token, salt=salt)
            shown[answer_id] = decision, credit
    return shown


def _to_review(request: Request, question: Question) -> HttpResponse:
    """Review is a button rather than a link, so that the ticks are kept on the way."""
    form = ReviewOneForm(question, request.POST)
    if not form.is_valid():
        return redirect("accept_again", question.pk)
    url = reverse("answer", args=[form.cleaned_data["review"].pk])
    return redirect(f"{url}?{urlencode({'next': request.get_full_path()})}")
