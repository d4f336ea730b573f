"""The Rubric tab. Any marker may add an item. Only instructors change one, since that changes marks."""

from collections import Counter
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from courses.access import STAFF, Request, fetch
from courses.models import Question
from grading.marks.withheld import blind_work_of
from grading.models import Mark, QuestionRubric
from grading.opinions.actions import request_draft
from grading.rubrics.actions import add_item
from grading.rubrics.changes import latest_changes
from grading.rubrics.editing import PreviewNeededError, save_edit
from grading.rubrics.editor import RubricEditor, with_draft, with_item_moved, with_model_draft
from grading.rubrics.forms import NewItemForm
from grading.scoring.rubric.items import most_points


def rubric(request: Request, question_id: int) -> HttpResponse:
    question = fetch(request, Question, question_id, STAFF)
    return _edit(request, question) if request.enrolment.is_instructor else _read_and_add(request, question)


def _read_and_add(request: Request, question: Question) -> HttpResponse:
    form = NewItemForm(question, request.POST or None)
    if form.is_valid():
        try:
            add_item(question, user=request.user, **form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            messages.success(request, _("The item is added."))
            return redirect("rubric", question.pk)
    context = _context(question, QuestionRubric.of(question)) | {"form": form}
    return render(request, "grading/rubrics/items.html", context)


def _edit(request: Request, question: Question) -> HttpResponse:
    rearranged = _rearranged(request.POST, question)
    form = RubricEditor(question, rearranged or request.POST or None)
    edit = form.edit() if form.is_valid() else None
    preview = None
    if edit and not rearranged:
        previewed = request.POST.get("previewed", "")
        withheld = blind_work_of(request).withheld_ids([question.pk])
        try:
            count = save_edit(question, edit, previewed, request.user)
        except ValidationError as error:
            form.add_error(None, error)
        except PreviewNeededError as needed:
            shown = [effect for effect in needed.effects if effect.mark.answer_id not in withheld]
            moves = Counter((mark.points, content.points) for mark, content, _origin in shown)
            preview = {"moves": sorted(moves.items()), "count": moves.total(), "digest": edit.digest}
            preview |= {"is_renewed": bool(previewed), "is_partial": bool(withheld)}
        else:
            _say_saved(request, 0 if withheld else count)
            return redirect("rubric", question.pk)
    context = _context(question, edit.after if edit else form.rubric) | {"form": form, "preview": preview}
    return render(request, "grading/rubrics/editor.html", context)


def _rearranged(data: QueryDict, question: Question) -> QueryDict | None:
    """What the form holds after a button that saves nothing."""
    if "up" in data:
        return with_item_moved(data, str(data["up"]), -1)
    if "down" in data:
        return with_item_moved(data, str(data["down"]), 1)
    if "ask_model" in data:
        request_draft(question)
        return data
    if "take_draft" in data:
        return with_model_draft(data, question)
    return with_draft(data, question) if "draft" in data else None


def _say_saved(request: Request, count: int) -> None:
    text = _("The rubric is saved.")
    if count:
        updated = ngettext("%(count)s mark was updated.", "%(count)s marks were updated.", count)
        text += " " + updated % {"count": count}
    messages.success(request, text)


def _context(question: Question, rubric: QuestionRubric) -> dict[str, Any]:
    adding = [pk for pk, item in rubric.items.items() if item.points > 0]
    marks = Mark.objects.filter(answer__in=question.answers.markable())
    return {
        "question": question,
        "rubric": rubric,
        "stored_items": [item for item in rubric.live if item.pk > 0],
        "references": question.references.filter(percent__gt=0).order_by("-percent", "pk"),
        "most": most_points(rubric.for_scorer()),
        "whole_marks": marks.exclude(tick_set__ticks__item__in=adding).count() if rubric.adds_points else 0,
        "changes": latest_changes(question),
    }
