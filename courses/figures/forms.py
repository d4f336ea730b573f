from typing import Any, Self

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from courses.access import Request
from courses.figures import limits
from courses.figures.actions import add_figure
from courses.formats.figures import MAX_DESCRIPTION
from courses.models import Course


class FigureForm(forms.Form):
    """Lies inside an editor's form. The page's script sends it alone, and a plain browser with the rest."""

    prefix = "figure"
    use_required_attribute = False

    file = forms.FileField(label=_("Image"), error_messages={"required": _("Choose an image.")})
    description = forms.CharField(
        label=_("What does it show?"),
        help_text=_("This is read aloud to students who cannot see the image."),
        max_length=MAX_DESCRIPTION,
        error_messages={"required": _("Describe the image in a few words.")},
    )

    def __init__(self, course: Course, *args: Any) -> None:
        super().__init__(*args)
        self.course = course
        self.is_pressed = "add_figure" in self.data
        file = self.fields["file"]
        file.help_text = _("PNG, JPEG, GIF or WebP. At most %(size)s MB and %(pixels)s million pixels.") % {
            "size": limits.MAX_MEGABYTES,
            "pixels": limits.MAX_MEGAPIXELS,
        }
        file.widget.attrs = {
            "accept": "image/png,image/jpeg,image/gif,image/webp",
            "data-max-bytes": str(limits.MAX_BYTES),
            "data-too-large": limits.size_refusal(),
        }

    @classmethod
    def sent_with(cls, request: Request) -> Self:
        """A file that was chosen is added whichever button was pressed."""
        is_sent = "add_figure" in request.POST or "figure-file" in request.FILES
        return cls(request.course, request.POST, request.FILES) if is_sent else cls(request.course)

    @property
    def lets_save(self) -> bool:
        return not self.is_pressed and not self.errors

    def save(self) -> str:
        """The figure's Markdown, or nothing if the form has errors."""
        if not self.is_valid():
            return ""
        data = self.cleaned_data["file"].read(limits.MAX_BYTES + 1)
        try:
            markdown = add_figure(self.course, data, self.cleaned_data["description"])
        except ValidationError as refusal:
            self.add_error("file", refusal)
            return ""
        self.data = {}  # ready for the next one
        return markdown

    def add_to(self, data: QueryDict, name: str) -> QueryDict:
        """The editor's data, with the figure at the end of this field."""
        if markdown := self.save():
            data = data.copy()
            data[name] = f"{data.get(name, '').rstrip()}\n\n{markdown}".lstrip()
        return data
