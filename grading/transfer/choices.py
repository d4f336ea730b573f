"""What the instructor decides about a file, and the file as read under those decisions."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field

from courses.formats.contents import Contents, Layout, Question
from courses.formats.headers import Role
from courses.formats.reader import columns_of, open_file, read_as
from courses.formats.table import Table
from grading.models import Upload, UploadFile

NEW = "new"  # in place of the id of an assignment or a question


@dataclass
class Choices:
    """Plain values, as they are stored. An empty one leaves the matter to the file."""

    layout: str = ""
    roles: list[str] = field(default_factory=list)
    attempt: str = "latest"
    marks: str = ""  # "all", "above-zero" or "none"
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
        is_canvas = contents.layout in (Layout.CANVAS_CLASSIC, Layout.CANVAS_NEW)
        return self.marks or ("above-zero" if is_canvas else "all")

    def columns(self, table: Table) -> tuple[Layout, list[Role]]:
        layout, roles = columns_of(table, Layout(self.layout) if self.layout else None)
        return layout, [Role(role) for role in self.roles] or roles


def open_upload(upload: Upload) -> Table | Contents:
    return open_file(bytes(UploadFile.objects.get(upload=upload).data))


def read_chosen(opened: Table | Contents, choices: Choices) -> Contents:
    if isinstance(opened, Contents):
        return opened
    return read_as(opened, *choices.columns(opened), first_attempt=choices.attempt == "first")


def question_keys(questions: list[Question]) -> list[str]:
    """A name for each question that stays the same when the columns around it are corrected."""
    seen, keys = Counter[str](), []
    for question in questions:
        digest = hashlib.sha256(f"{question.assignment}\n{question.text}".encode()).hexdigest()[:12]
        seen[digest] += 1
        keys.append(f"{digest}{seen[digest]}")
    return keys
