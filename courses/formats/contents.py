"""What a file holds, whatever its layout."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from .cells import FileReference
from .headers import ColumnRole
from .key_cells import FileKey
from .messages import Message
from .rubric_cells import FileRubric
from .table import Table


class Layout(StrEnum):
    ANSWER_ROWS = "answer-rows"
    STUDENT_ROWS = "student-rows"
    MOODLE_RESPONSES = "moodle-responses"
    MOODLE_GRADES = "moodle-grades"
    CANVAS_CLASSIC = "canvas-classic"
    CANVAS_NEW = "canvas-new"
    GOOGLE_FORMS = "google-forms"
    MICROSOFT_FORMS = "microsoft-forms"
    QUESTION_ROWS = "question-rows"
    MOODLE_XML = "moodle-xml"
    QTI = "qti"
    ROSTER = "roster"
    CANVAS_GRADEBOOK = "canvas-gradebook"
    UNKNOWN = "unknown"


MOODLE_REPORTS = (Layout.MOODLE_RESPONSES, Layout.MOODLE_GRADES)
CANVAS_REPORTS = (Layout.CANVAS_CLASSIC, Layout.CANVAS_NEW)


@dataclass(frozen=True, slots=True)
class Person:
    name: str = ""
    email: str = ""  # in lower case
    student_number: str = ""
    section: str = ""
    lms_id: str = ""  # Canvas's own id
    login: str = ""
    role: str = ""  # "instructor", "assistant" or "student", where the file says
    row: int = field(default=0, compare=False)

    @property
    def label(self) -> str:
        return self.name or self.email or self.student_number or self.login or self.lms_id


@dataclass(slots=True, eq=False)
class FileQuestion:
    text: str
    points: Decimal | None = None  # None where the file does not say
    references: list[FileReference] = field(default_factory=list)
    assignment: str = ""
    marking_notes: str = ""
    proposal: str = ""  # a reference taken from the notes, for the instructor to confirm
    step: str = ""
    word_limit: int | None = None
    case_sensitive: bool = False
    rubric: FileRubric | None = None
    hides_rubric: bool = False
    key: FileKey | None = None
    is_code: bool = False
    heading: str = ""  # what a report calls it, where `text` is only the start of that
    is_worth_nothing: bool = False  # the file gives it 0 points, as for "Which room are you in?"


def settle_zero_points(quiz: list[FileQuestion]) -> None:
    """Where nothing has points, no one has set them yet."""
    if not any(question.points for question in quiz):
        for question in quiz:
            question.is_worth_nothing = False


@dataclass(frozen=True, slots=True)
class FileFigure:
    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class FileAnswer:
    question: FileQuestion
    text: str
    row: int
    score: Decimal | None = None
    comment: str = ""
    is_unread: bool = False  # its score is a suggestion that no person read
    is_key_mark: bool = False  # the Answers export says that an answer key gave its score
    is_by_hand: bool = False  # or that a person did
    ticks: frozenset[int] | None = None  # the numbers of the rubric's items, from 1
    may_be_dash: bool = False  # it is read as a blank, for which Moodle also writes "-"


@dataclass(frozen=True, slots=True)
class Attempt:
    person: Person
    answers: list[FileAnswer]  # blanks included; a question that was not served has none
    number: Decimal | None = None
    time: str = ""
    total: Decimal | None = None
    # The assignments in which the student was served only the questions of `answers`.
    subsets: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class GradeColumn:
    """An assignment in a Canvas gradebook. A grade is a number, or a word such as EX."""

    title: str
    lms_id: str
    points: Decimal | None
    grades: list[Decimal | str]  # one for each person


@dataclass(slots=True)
class Contents:
    layout: Layout
    table: Table | None = None
    roles: list[ColumnRole] = field(default_factory=list)  # of the table's columns
    people: list[Person] = field(default_factory=list)
    questions: list[FileQuestion] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)  # once chosen, one for each of `people`
    has_other_attempts: bool = False
    has_namesakes: bool = False  # rows of one name that may be one person's, or not
    splits_namesakes: bool = False
    is_anonymous: bool = False
    gaps: frozenset[str] = frozenset()  # assignments with missing rows, where the sheet does not say why
    max_total: Decimal | None = None
    lms_maxima: dict[str, Decimal] = field(default_factory=dict)  # by the `assignment` of the questions
    grade_columns: list[GradeColumn] = field(default_factory=list)
    figures: dict[str, FileFigure] = field(default_factory=dict)  # by a digest of their bytes
    skipped: list[Message] = field(default_factory=list)  # each row or question left out, and why
    notes: list[Message] = field(default_factory=list)  # what else the instructor should know
