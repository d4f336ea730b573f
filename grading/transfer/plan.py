"""What an import would do. The preview shows a plan, and the import carries it out."""

from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from courses.formats import contents as files
from courses.formats.messages import Message
from courses.models import Assignment, Question
from grading.models import Ticks, Upload
from grading.transfer.choices import Choices
from grading.transfer.plan_people import PersonPlan
from grading.transfer.plan_questions import QuestionPlan
from grading.transfer.plan_rubrics import RubricPlan
from grading.transfer.targets import Targets


class ExistingAnswer(NamedTuple):
    """A current answer in the course, with its mark."""

    pk: int
    text: str
    version: int
    points: Decimal | None
    comment: str | None
    ticks: Ticks
    changed_at: datetime | None  # when its mark was last given, changed or removed


@dataclass(slots=True)
class AnswerPlan:
    """An answer in the file, with the mark to import, beside what the course has in its place."""

    student: PersonPlan
    question: Question
    text: str
    points: Decimal | None
    comment: str
    stored: ExistingAnswer | None
    is_unread: bool
    rubric: RubricPlan
    ticked: frozenset[int] | None  # the numbers of the rubric's items

    @property
    def has_other_ticks(self) -> bool:
        """Than the stored mark. A file that gives none leaves them as they are."""
        if self.ticked is None or self.stored is None:
            return False
        if self.rubric.is_new:
            return True
        ticks = self.rubric.ticks(self.ticked)
        return ticks.ticked != self.stored.ticks.ticked.intersection(self.rubric.item_ids)


@dataclass
class Plan:
    upload: Upload
    contents: files.Contents
    choices: Choices
    targets: Targets
    people: list[PersonPlan]
    questions: list[QuestionPlan]
    skipped: list[Message]
    answers: list[AnswerPlan] = field(default_factory=list)  # to add, each as a new version
    marks: list[AnswerPlan] = field(default_factory=list)  # to put on answers that are there
    other_answers: list[AnswerPlan] = field(default_factory=list)  # these two differ, and need the word
    other_marks: list[AnswerPlan] = field(default_factory=list)
    attempts: list[tuple[PersonPlan, files.Attempt]] = field(default_factory=list)
    lms_maxima: list[tuple[Assignment, Decimal]] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    unnamed: str = ""  # SAME or NEW, where students without names have the answers of some in the course

    @property
    def assignments(self) -> list[Assignment]:
        return list(
            {id(each.question.assignment): each.question.assignment for each in self.questions}.values()
        )

    @property
    def counts(self) -> dict[str, int]:
        return {
            "people": sum(each.enrolment is None for each in self.people),
            "updated": sum(each.is_changed for each in self.people),
            "questions": sum(each.question.pk is None for each in self.questions),
            "references": sum(len(each.references) for each in self.questions),
            "rubrics": sum(each.rubric.is_new for each in self.questions),
            "answers": sum(bool(entry.text) for entry in self.answers),
            "blanks": sum(not entry.text for entry in self.answers),
            "marks": len(self.marks) + sum(entry.points is not None for entry in self.answers),
        }
