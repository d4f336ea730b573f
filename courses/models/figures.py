import re

from django.db import models
from django.utils import timezone

from courses.models.assignments import Question
from courses.models.people import Course

NAME_LENGTH = 24
SCHEME = "figure:"  # Markdown shows a figure with ![what it shows](figure:NAME)
ADDRESS = re.compile(rf"{SCHEME}([0-9a-f]{{{NAME_LENGTH}}})")


class Figure(models.Model):
    """A checked image. Its name is a digest of its bytes, so its copy in another course has the same one."""

    COURSE_PATH = "course"

    course = models.ForeignKey(Course, models.CASCADE, related_name="figures")
    name = models.CharField(max_length=NAME_LENGTH)
    content_type = models.CharField(max_length=20)
    used_at = models.DateTimeField(default=timezone.now)  # when it was added, or last found in a text
    checked_at = models.DateTimeField(default=timezone.now, db_index=True)  # when it was last looked for
    data = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["name", "course"], name="one_figure_of_each_name")]


def figure_names(text: str) -> set[str]:
    return set(ADDRESS.findall(text))


def figure_names_of(question: Question) -> set[str]:
    """In its text and in its options."""
    options = question.key.get("options", []) if question.key else []
    return figure_names("\n".join([question.text, *(option["text"] for option in options)]))
