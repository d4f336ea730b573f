"""A file's figures. They are checked and stored once, on upload. An unused one is deleted later."""

import re
from collections.abc import Callable
from dataclasses import replace

from django.core.exceptions import ValidationError

from courses.figures.actions import add_figure
from courses.formats.contents import Contents, FileQuestion
from courses.formats.figures import PLACEHOLDER
from courses.formats.key_cells import FileKind
from courses.formats.messages import gettext_noop, say
from courses.models import Course
from courses.models.figures import ADDRESS, SCHEME, figure_names

_SHOWN = re.compile(rf"!\[((?:\\.|[^\\\[\]]){{0,1000}})\]\({ADDRESS.pattern}\)")


def store_figures(course: Course, contents: Contents) -> dict[str, dict[str, str]]:
    """For each, its `name` in the course or the `cause` of its refusal."""
    stored = {}
    for digest, figure in contents.figures.items():
        try:
            stored[digest] = {"name": figure_names(add_figure(course, figure.data, "")).pop()}
        except ValidationError as error:
            stored[digest] = {"cause": error.messages[0]}
    return stored


def place_figures(contents: Contents, course: Course, stored: dict[str, dict[str, str]]) -> None:
    """Where a figure cannot be shown, its description stands in its place."""
    for digest, figure in contents.figures.items():
        if cause := stored.get(digest, {}).get("cause"):
            template = gettext_noop("The figure “%(name)s” is left out. %(cause)s")
            contents.skipped.append(say(template, name=figure.name, cause=cause))
    in_course = set(course.figures.values_list("name", flat=True)) if contents.questions else set()

    def from_file(match: re.Match[str]) -> str:
        name = stored.get(match[2], {}).get("name")
        return f"![{match[1]}]({SCHEME}{name})" if name else rf"\[{match[1]}\]"

    def from_course(match: re.Match[str]) -> str:
        if match[2] in in_course:
            return match[0]
        contents.skipped.append(say(gettext_noop("The figure “%(name)s” is not in the file."), name=match[1]))
        return rf"\[{match[1]}\]"

    for question in contents.questions:
        _rewrite(question, lambda text: _SHOWN.sub(from_course, PLACEHOLDER.sub(from_file, text)))


def figures_in(text: str) -> str:
    """The Markdown of its figures alone."""
    return " ".join(match[0] for match in _SHOWN.finditer(text))


def _rewrite(question: FileQuestion, rewritten: Callable[[str], str]) -> None:
    question.text = rewritten(question.text)
    if question.key and question.key.kind == FileKind.CHOICE:
        rows = tuple(replace(row, text=rewritten(row.text)) for row in question.key.rows)
        question.key = replace(question.key, rows=rows)
