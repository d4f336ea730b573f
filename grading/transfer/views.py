"""Uploading a file, its preview, and its import."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from courses.access import INSTRUCTOR, Request, fetch
from courses.formats import limits
from courses.formats.messages import FormatError
from courses.formats.table import Table, write_table
from courses.models import Course
from courses.pages.wording import translated
from grading.marks.blindness import check_may_see_marks, marks_blind
from grading.models import Upload, UploadFile
from grading.replay.savings import saving_in
from grading.transfer import actions, wording
from grading.transfer.choices import Choices, open_upload, read_chosen
from grading.transfer.downloads import csv_kind, download
from grading.transfer.forms import PreviewForm, UploadForm
from grading.transfer.plan import Plan
from grading.transfer.planning import make_plan
from grading.transfer.preview_page import PreviewPage

SHOWN = 100  # rows of a list that grows with the file
_PROGRESS = {Upload.State.WAITING: 0, Upload.State.READING: 1, Upload.State.SAVING: 2}


def transfer(request: Request, course_id: int, is_roster: bool = False) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            name = form.cleaned_data["file"].name
            upload = actions.receive(course, request.user, name, form.data_of_file(), is_roster)
            return redirect("upload", course.pk, upload.pk)
        except FormatError as error:
            form.add_error("file", translated(error.message))
    context = {
        "form": form,
        "megabytes": limits.MAX_BYTES // limits.MEGABYTE,
        "assignments": course.assignments.all(),
        "marks_blind": marks_blind(request),
        "unfinished": course.uploads.exclude(state=Upload.State.DONE).order_by("-pk"),
    }
    return render(request, f"grading/transfer/{'roster' if is_roster else 'transfer'}.html", context)


def upload(request: Request, course_id: int, upload_id: int) -> HttpResponse:
    upload = fetch(request, Upload, upload_id, INSTRUCTOR, course=course_id)
    if upload.is_open:
        try:
            return _preview(request, upload)
        except UploadFile.DoesNotExist:  # imported or discarded in another tab, this instant
            return redirect(request.path)
    if upload.state != Upload.State.DONE:
        return render(
            request,
            "grading/transfer/progress.html",
            {"upload": upload, "step": _PROGRESS[Upload.State(upload.state)]},
        )
    if request.htmx and "saving" not in request.GET:  # the progress page
        return HttpResponseClientRefresh()
    assignments = list(upload.course.assignments.filter(pk__in=upload.result["assignments"]))
    context = {
        "upload": upload,
        "counts": wording.labelled(upload.result["counts"]),
        "assignments": assignments,
        "saving": saving_in(assignments),
    }
    return render(request, "grading/transfer/done.html", context)


def _read(upload: Upload) -> tuple[Table | None, Plan | None, str]:
    """The table, the plan, and what stands in the way of one."""
    table = None
    try:
        opened, choices = open_upload(upload), Choices(**upload.choices)
        table = opened if isinstance(opened, Table) else None
        return table, make_plan(upload, read_chosen(opened, upload), choices), ""
    except FormatError as error:
        return table, None, translated(error.message)


def _preview(request: Request, upload: Upload) -> HttpResponse:
    if request.htmx:  # the progress page, whose import has failed
        return HttpResponseClientRefresh()
    table, plan, fault = _read(upload)
    if plan and (plan.other_marks or plan.other_answers):  # which are shown with their stored marks
        check_may_see_marks(request, upload.course)
    data = request.POST if request.method == "POST" else None
    form = PreviewForm(data, upload, table, plan, request.GET.get("page"))
    if form.is_valid():
        if plan and "confirm" in request.POST and not form.is_reshaped:
            actions.confirm(upload, form.chosen(), plan.contents, request.user)
            upload.refresh_from_db()
            if plan.choices.is_pasted and upload.state == Upload.State.DONE:
                _report_people(request, upload.result)
                return redirect("people", upload.course_id)
        else:
            actions.correct(upload, form.chosen())
            messages.info(request, _("The preview now follows your changes. Nothing is imported yet."))
        return redirect(request.get_full_path())
    context = {
        "upload": upload,
        "form": form,
        "preview": PreviewPage(form),
        "plan": plan,
        "fault": fault,
        "shown": SHOWN,
    }
    if form.choices.is_pasted:
        context["tab_url"] = reverse("people", args=[upload.course_id])
    if plan:
        context |= {
            "layout": wording.LAYOUTS[plan.contents.layout],
            "counts": wording.labelled(plan.counts),
            "skipped": [translated(message) for message in plan.skipped[:SHOWN]],
            "notes": [translated(message) for message in plan.notes[:SHOWN]],
        }
    return render(request, "grading/transfer/preview.html", context)


def _report_people(request: Request, result: dict[str, Any]) -> None:
    added, updated = result["counts"]["people"], result["counts"]["updated"]
    text = ngettext("%(count)s person was added.", "%(count)s people were added.", added)
    messages.success(request, text % {"count": added})
    if updated:
        text = ngettext("%(count)s person was updated.", "%(count)s people were updated.", updated)
        messages.info(request, text % {"count": updated})
    if result["skipped"]:
        messages.warning(request, _("Left out: %(number)s") % {"number": result["skipped"]})


@require_safe
def skipped_rows(request: Request, course_id: int, upload_id: int) -> HttpResponse:
    upload = fetch(request, Upload, upload_id, INSTRUCTOR, course=course_id, file__isnull=False)
    if (plan := _read(upload)[1]) is None:
        raise Http404
    rows = ([message.row, translated(replace(message, row=None))] for message in plan.skipped + plan.notes)
    return download(write_table([_("Row"), _("Reason")], rows, csv_kind()), _("Left out"), "csv")


@require_POST
def discard(request: Request, course_id: int, upload_id: int) -> HttpResponse:
    upload = fetch(request, Upload, upload_id, INSTRUCTOR, course=course_id)
    actions.discard(upload)
    return redirect("people" if upload.choices.get("is_pasted") else "transfer", course_id)
