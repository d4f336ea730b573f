"""Adding, copying and deleting figures."""

import re
from datetime import datetime, timedelta
from hashlib import sha256

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from courses.models import Assignment, Course, Figure, Question
from courses.models.figures import NAME_LENGTH, SCHEME, figure_names, figure_names_of

CHECK_EVERY = timedelta(days=1)
KEEP_UNUSED = timedelta(days=14)  # as long as a form that was sent after its session ended


def add_figure(course: Course, data: bytes, description: str) -> str:
    """Returns the Markdown that shows it. Raises a ValidationError that says why a file is refused."""
    from courses.figures.images import clean_image  # Pillow would slow every command's start

    image = clean_image(data)
    name = sha256(image.data).hexdigest()[:NAME_LENGTH]
    _store(course, name, image.content_type, image.data)
    return figure_markdown(name, description)


def figure_markdown(name: str, description: str) -> str:
    escaped = re.sub(r"[\\\[\]`$<&|]", r"\\\g<0>", " ".join(description.split()))
    return f"![{escaped}]({SCHEME}{name})"


def _store(course: Course, name: str, content_type: str, data: bytes | memoryview) -> None:
    figure = Figure(course=course, name=name, content_type=content_type, data=data)
    Figure.objects.bulk_create(
        [figure], update_conflicts=True, unique_fields=["name", "course"], update_fields=["used_at"]
    )


def check_figures(text: str, course: Course) -> None:
    """Refuses a text whose figure a student could not see, or could not have read aloud."""
    names = figure_names(text)
    if names and course.figures.filter(name__in=names).count() < len(names):
        raise ValidationError(_("A figure in this text is not in this course. Remove it and add it again."))
    if re.search(rf"!\[\s*\]\({SCHEME}", text):
        raise ValidationError(_("Describe each figure between its square brackets: ![description](…)."))


def copy_figures(source: Assignment, course: Course) -> None:
    """Gives the course those that the assignment uses, one at a time since each may be large."""
    if course.pk == source.course_id:
        return
    names = figure_names(source.instructions).union(*map(figure_names_of, source.questions.all()))
    for figure in source.course.figures.filter(name__in=names).iterator(chunk_size=1):
        _store(course, figure.name, figure.content_type, figure.data)


def _names_in_use(course_id: int) -> set[str]:
    names: set[str] = set()
    for instructions in Assignment.objects.filter(course=course_id).values_list("instructions", flat=True):
        names |= figure_names(instructions)
    for question in Question.objects.filter(assignment__course=course_id):
        names |= figure_names_of(question)
    return names


def delete_unused_figures(now: datetime) -> None:
    """Looks at one course, if any is due. The delay spares a figure whose editor is still open."""
    due = Figure.objects.filter(checked_at__lt=now - CHECK_EVERY)
    course_id = due.order_by("checked_at").values_list("course", flat=True).first()
    if course_id is None:
        return
    figures = Figure.objects.filter(course=course_id)
    figures.filter(name__in=_names_in_use(course_id)).update(used_at=now)
    figures.filter(used_at__lt=now - KEEP_UNUSED).delete()
    figures.update(checked_at=now)
