"""Saved comments. Any marker may add one; changing one changes others' marks, so it is the instructor's."""

from collections import Counter

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from courses.access import INSTRUCTOR, STAFF, Request, fetch
from courses.models import Question
from grading.models import RubricItem
from grading.rubrics import actions
from grading.rubrics.forms import SavedCommentForm


def saved_comments(request: Request, question_id: int) -> HttpResponse:
    question = fetch(request, Question, question_id, STAFF)
    form = SavedCommentForm(RubricItem(question=question), request.POST or None)
    if form.is_valid():
        actions.add_item(question, form.instance.text, form.instance.points, request.user)
        return redirect("rubric", question.pk)
    context = {
        "question": question,
        "form": form,
        "comments": question.rubric_items.filter(is_retired=False),
    }
    return render(request, "grading/rubrics/saved_comments.html", context)


def edit_comment(request: Request, comment_id: int) -> HttpResponse:
    comment = fetch(request, RubricItem, comment_id, INSTRUCTOR)
    form = SavedCommentForm(comment, request.POST or None)
    context: dict[str, object] = {
        "question": comment.question,
        "form": form,
        "tab_url": reverse("review", args=[comment.question_id]),
    }
    if form.is_valid():
        is_changed = request.POST.get("previewed", form.digest) != form.digest
        if "confirm" in request.POST and not is_changed:
            count = actions.edit_comment(comment, request.user)
            text = ngettext("%(count)s mark was updated.", "%(count)s marks were updated.", count)
            messages.success(request, text % {"count": count})
            return redirect("rubric", comment.question_id)
        effects = Counter(
            (effect.mark.points, effect.content.points) for effect in actions.effects_of(comment)
        )
        context |= {"edited": comment, "effects": sorted(effects.items()), "count": effects.total()}
        context["is_not_saved"] = "confirm" in request.POST
    return render(request, "grading/rubrics/edit_comment.html", context)


@require_POST
def retire_comment(request: Request, comment_id: int) -> HttpResponse:
    comment = fetch(request, RubricItem, comment_id, INSTRUCTOR)
    actions.retire_comment(comment)
    return redirect("rubric", comment.question_id)
