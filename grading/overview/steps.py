"""The instructor's path through an assignment: its steps, the pages of each, and which are done."""

from typing import TYPE_CHECKING, NamedTuple

from django.db.models import Exists, OuterRef
from django.utils.translation import pgettext_lazy

from courses.models import Answer, Assignment
from courses.submissions.availability import availability_of
from grading.marks.progress import Progress
from grading.models import Mark

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class PathStep(NamedTuple):
    label: "StrOrPromise"
    route: str
    other_routes: tuple[str, ...]  # the step is lit on these pages too, and on those below them


WRITE = PathStep(pgettext_lazy("step", "Write"), "questions", ("assignment_settings", "preview_assignment"))
COLLECT = PathStep(pgettext_lazy("step", "Collect"), "submissions", ("copying",))
MARK = PathStep(
    pgettext_lazy("step", "Mark"),
    "assignment",
    ("review_assignment", "markers", "calibration", "second_marking"),
)
FINISH = PathStep(
    pgettext_lazy("step", "Finish"), "finish_assignment", ("compare_assignment", "reading_saved")
)
RELEASE = PathStep(pgettext_lazy("step", "Release"), "release", ("regrades", "export_to_lms", "lms_grades"))


def steps_done(assignment: Assignment, progress: Progress | None) -> dict[PathStep, bool]:
    """Every step, in order. It takes one query, or none if the assignment's `progress` is given."""
    has_answers, has_unmarked = (progress.answers > 0, progress.left > 0) if progress else _find(assignment)
    availability = availability_of(assignment)
    is_collecting = availability.has_opened and not availability.has_ended
    is_released = assignment.released_at is not None
    is_marked = has_answers and not has_unmarked
    return {
        WRITE: has_answers or assignment.opens_at is not None,
        COLLECT: has_answers and (is_released or not is_collecting),
        MARK: is_marked,
        FINISH: is_marked,
        RELEASE: is_released,
    }


def _find(assignment: Assignment) -> tuple[bool, bool]:
    """Whether it has answers, and unmarked ones. The first of each is enough, so nothing is counted."""
    answers = Answer.objects.needing_marks().filter(question__assignment=assignment)
    row = Assignment.objects.filter(pk=assignment.pk)
    # Unlike a join, this passes over a marked answer before its student is looked up.
    unmarked = answers.filter(~Exists(Mark.objects.filter(pk=OuterRef("pk"))))
    return row.values_list(Exists(answers), Exists(unmarked)).get()
