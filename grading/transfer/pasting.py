"""A pasted list of people. It goes through the same reader and preview as a file."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from courses.access import INSTRUCTOR, Request, fetch
from courses.accounts import mail
from courses.formats.messages import FormatError
from courses.models import Course, Role
from courses.pages.wording import translated
from grading.models import Upload, UploadFile
from grading.transfer import actions
from grading.transfer.choices import Choices


class PasteForm(forms.Form):
    people = forms.CharField(
        label=_("One person on each line"),
        help_text=_(
            "Name, email address, student number and section, with commas between. A name alone is enough. "
            "Cells copied from a spreadsheet work too."
        ),
        max_length=500_000,
        strip=False,
        widget=forms.Textarea({"rows": 10, "spellcheck": "false", "autofocus": True}),
    )
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices, initial=Role.STUDENT)
    invite = forms.BooleanField(label=_("Invite them by email now"), initial=True, required=False)

    def clean_people(self) -> str:
        """Not stripped, so that a row's number is the line that was typed."""
        if self.cleaned_data["people"].isspace():
            raise forms.ValidationError(self.fields["people"].error_messages["required"])
        return self.cleaned_data["people"]


def add_people(request: Request, course_id: int) -> HttpResponse:
    course = fetch(request, Course, course_id, INSTRUCTOR)
    earlier = _being_edited(request)
    form = PasteForm(request.POST or None, initial=_as_pasted(earlier) if earlier else None)
    if not mail.is_set_up():
        del form.fields["invite"]
    if form.is_valid():
        try:
            upload = actions.receive_pasted(course, request.user, **form.cleaned_data)
        except FormatError as error:
            form.add_error("people", translated(error.message))
        else:
            if earlier:
                actions.discard(earlier)
            return redirect("upload", course.pk, upload.pk)
    return render(request, "grading/transfer/paste.html", {"form": form})


def _being_edited(request: Request) -> Upload | None:
    """The list whose preview led back here."""
    number = request.GET.get("edit", "")
    if not number.isdecimal() or len(number) > 18:
        return None
    return request.course.uploads.filter(pk=number, choices__is_pasted=True, file__isnull=False).first()


def _as_pasted(upload: Upload) -> dict[str, object]:
    choices, data = Choices(**upload.choices), UploadFile.objects.get(upload=upload).data
    return {"people": bytes(data).decode("utf-8-sig"), "role": choices.role, "invite": choices.invite}
