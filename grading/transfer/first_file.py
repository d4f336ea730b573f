"""An admin's first file, which gets a course of its own."""

from django import forms
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from courses.access import Request, require_admin
from courses.assignments.forms.courses import language_field, time_zones
from courses.formats import limits
from courses.formats.messages import FormatError
from courses.models import Course, Role, User
from courses.pages.wording import translated
from grading.models import Upload
from grading.transfer.actions import receive
from grading.transfer.forms import UploadForm


class FirstFileForm(UploadForm):
    language = language_field()
    time_zone = forms.CharField(widget=forms.HiddenInput, required=False)  # the browser's

    def clean_time_zone(self) -> str:
        zone = self.cleaned_data["time_zone"]
        return zone if zone in dict(time_zones()) else "UTC"


def first_file(request: Request) -> HttpResponse:
    require_admin(request)
    form = FirstFileForm(request.POST, request.FILES) if request.method == "POST" else FirstFileForm()
    if form.is_valid():
        try:
            upload = _receive_in_new_course(form, request.user)
            return redirect("upload", upload.course_id, upload.pk)
        except FormatError as error:
            form.add_error("file", translated(error.message))
    context = {"form": form, "megabytes": limits.MAX_BYTES // limits.MEGABYTE}
    return render(request, "grading/transfer/first_file.html", context)


def _receive_in_new_course(form: FirstFileForm, user: User) -> Upload:
    """The file is read outside any transaction, since on SQLite that would hold up every writer."""
    data = form.cleaned_data
    with transaction.atomic():
        course = Course.objects.create(
            title=_("Last term"), language=data["language"], time_zone=data["time_zone"]
        )
        course.enrolments.create(user=user, role=Role.INSTRUCTOR, name=str(user), email=user.email)
    try:
        return receive(course, user, data["file"].name, form.data_of_file())
    except FormatError:
        course.delete()
        raise
