"""What the instructor decides about a file, and the file as read under those decisions."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field, replace

from courses.formats.contents import CANVAS_REPORTS, Contents, FileQuestion, Layout
from courses.formats.headers import ColumnRole
from courses.formats.people_lists import read_list
from courses.formats.reader import columns_of, open_file, read_as
from courses.formats.table import Table
from grading.models import Upload, UploadFile
from grading.transfer.figures import place_figures

NEW = "new"  # in place of the id of an assignment, a question or an enrolment
SAME = "same"


@dataclass
class Choices:
    """Plain values, as they are stored. An empty one leaves the matter to the file."""

    layout: str = ""
    roles: list[str] = field(default_factory=list)
    has_header: bool | None = None
    is_pasted: bool = False
    role: str = "student"  # of new people, where a roster gives none
    invite: bool = False
    matches: dict[str, str] = field(default_factory=dict)  # by `PersonPlan.key`
    attempt: str = "latest"
    namesakes: str = ""  # "people" or "attempts": what rows of one name are
    gaps: str = ""  # "blank" or "not-served": what it means that a student has no row for a question
    unnamed: str = ""  # SAME or NEW: who the students of a file without names are
    marks: str = ""  # "all", "above-zero" or "none"
    short_answers: str = "exact"  # or "written": the kind that an LMS's short answers become
    figures: dict[str, dict[str, str]] = field(default_factory=dict)  # from `store_figures`
    assignment: str = ""
    title: str = ""
    # These three go by `question_keys`.
    targets: dict[str, str] = field(default_factory=dict)
    points: dict[str, str] = field(default_factory=dict)
    references: dict[str, str] = field(default_factory=dict)
    replace_answers: bool = False
    replace_marks: bool = False

    def marks_of(self, contents: Contents) -> str:
        # Canvas shows 0 for an essay that no one has marked.
        is_canvas = contents.layout in CANVAS_REPORTS
        return self.marks or ("above-zero" if is_canvas else "all")

    def columns(self, table: Table) -> tuple[Layout, list[ColumnRole]]:
        layout, roles = columns_of(table, Layout(self.layout) if self.layout else None)
        return layout, [ColumnRole(role) for role in self.roles] if len(self.roles) == len(roles) else roles


def open_upload(upload: Upload) -> Table | Contents:
    data, choices = bytes(UploadFile.objects.get(upload=upload).data), Choices(**upload.choices)
    if choices.layout == Layout.ROSTER:
        return read_list(data, choices.has_header, upload.course.language)
    return open_file(data, upload.course.language)


def read_chosen(opened: Table | Contents, upload: Upload) -> Contents:
    choices = Choices(**upload.choices)
    if isinstance(opened, Table):
        splits_namesakes = choices.namesakes != "attempts"
        opened = read_as(opened, *choices.columns(opened), choices.attempt == "first", splits_namesakes)
    if opened.gaps and choices.gaps:
        subsets = opened.gaps if choices.gaps == "not-served" else frozenset()
        opened.attempts = [replace(attempt, subsets=subsets) for attempt in opened.attempts]
    place_figures(opened, upload.course, choices.figures)
    return opened


def question_keys(questions: list[FileQuestion]) -> list[str]:
    """A name for each question that stays the same when the columns around it are corrected."""
    seen, keys = Counter[str](), []
    for question in questions:
        digest = hashlib.sha256(f"{question.assignment}\n{question.text}".encode()).hexdigest()[:12]
        seen[digest] += 1
        keys.append(f"{digest}{seen[digest]}")
    return keys
