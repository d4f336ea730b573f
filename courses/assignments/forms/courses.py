from functools import cache
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext_lazy as _

from courses.keys import marks_changed_by
from courses.models import Course
from courses.pages.editing import EditForm

ANSWER_LANGUAGES = [
    ("en", _("English")),
    ("fr", _("French")),
    ("id", _("Indonesian")),
    ("und", _("Another language")),
]


@cache
def time_zones() -> list[tuple[str, str]]:
    places = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [(name, name.replace("_", " ")) for name in ["UTC", *places]]


def language_field() -> forms.ChoiceField:
    """A new course starts in the interface's language."""
    return forms.ChoiceField(
        label=_("Language of the answers"), choices=ANSWER_LANGUAGES, initial=get_language
    )


class CourseForm(forms.ModelForm):
    language = language_field()
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=time_zones, help_text=_("Deadlines are set and shown in this zone.")
    )

    class Meta:
        model = Course
        fields = ["title", "term", "language", "time_zone"]


class CourseSettingsForm(EditForm, CourseForm):
    class Meta(CourseForm.Meta):
        fields = [*CourseForm.Meta.fields, "hide_names"]

    previewed_language = ""

    def clean_language(self) -> str:
        """No mark changes before the instructor has been told."""
        language = self.cleaned_data["language"]
        if language == self.instance.language or not (count := marks_changed_by(self.instance, language)):
            return language
        self.previewed_language = language
        if self.data.get("previewed_language") == language:
            return language
        text = ngettext(
            "This language reads numbers differently. %(count)s mark will change. To go on, save again.",
            "This language reads numbers differently. %(count)s marks will change. To go on, save again.",
            count,
        )
        raise forms.ValidationError(text, params={"count": count})


class CopyCourseForm(forms.ModelForm):
    class Meta:
        model = Course
        fields = ["title", "term"]
