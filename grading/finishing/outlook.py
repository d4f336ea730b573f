"""Where an assignment stands against its target, and what to do next."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple, cast

from django.db.models import Case, Count, F, OuterRef, Q, QuerySet, Subquery, Sum, Value, When
from django.db.models.functions import Coalesce

from courses.access import Request
from courses.models import Answer, Assignment, Question
from grading.marks.blindness import VisibleSuggestions
from grading.marks.progress import Progress, progress_among
from grading.models import AcceptedRisk, MarkingTarget, MarkKind
from grading.models.suggestions import DEFAULT_METHOD
from grading.pipeline.earlier import teaching_marks
from grading.scoring import stopping
from grading.scoring.stopping import DEFAULT_TARGET, FEWEST_MARKS, MOST_RISK, Target


class NextStep(StrEnum):
    DONE = "done"
    BLIND = "blind"  # the marker sees no suggestions, so nothing is estimated
    UNSCORED = "unscored"  # no unread answer has a risk yet
    OPENING = "opening"  # the first marks of each question
    MORE_MARKS = "more_marks"  # the course has too few to judge by
    READ = "read"
    ACCEPT = "accept"


class UnreadAnswer(NamedTuple):
    """Has the fields of `stopping.Unread`, so that a large class's rows are built only once."""

    pk: int
    question_id: int
    key: tuple[int, str]  # the question's id, and what its equal answers share
    mark: float | None  # none, like the risk and the priority, where there is no suggestion
    risk: float | None
    priority: float | None
    is_flagged: bool  # or not fully scored, so that a flag may yet come

    @property
    def is_opening(self) -> bool:
        return self.priority is not None and self.priority > 1


class QuestionOutlook(NamedTuple):
    question: Question
    sure: int
    unsure: int
    needs_reading: bool  # it has its opening marks, and still no answer can be accepted


@dataclass(frozen=True)
class AssignmentOutlook:
    assignment: Assignment
    target: Target
    class_size: int
    unread: list[UnreadAnswer]
    estimate: stopping.Outlook
    accepted_off: float  # expected among the marks that were accepted earlier
    is_blind: bool
    by_keys: Progress  # no part of the estimate, but what a key cannot read waits for a person too

    @property
    def unmarked(self) -> int:
        return len(self.unread) + self.by_keys.left

    @cached_property
    def step(self) -> NextStep:
        if not self.unread:
            return NextStep.UNSCORED if self.by_keys.left else NextStep.DONE
        if self.is_blind:
            return NextStep.BLIND
        if all(answer.risk is None for answer in self.unread):
            return NextStep.UNSCORED
        if not self.estimate.to_read:
            return NextStep.ACCEPT
        if any(answer.is_opening for answer in self.unread):
            return NextStep.OPENING
        return NextStep.MORE_MARKS if self.estimate.marks_lacking else NextStep.READ

    @cached_property
    def sure(self) -> list[UnreadAnswer]:
        """The answers that may be accepted now."""
        return [answer for answer in self.unread if answer.key in self.estimate.acceptable]

    @property
    def sure_digest(self) -> str:
        """Changes with which answers are sure, and with their marks."""
        return blake2b(repr([(one.pk, one.mark) for one in self.sure]).encode(), digest_size=16).hexdigest()

    def by_question(self, questions: Iterable[Question]) -> list[QuestionOutlook]:
        """For those that have unread answers."""
        unread = Counter(answer.question_id for answer in self.unread)
        sure = Counter(answer.question_id for answer in self.sure)
        opening = {answer.question_id for answer in self.unread if answer.is_opening}
        can_judge = self.step in (NextStep.OPENING, NextStep.READ) and not self.estimate.marks_lacking
        rows = []
        for question in questions:
            pk = question.pk
            if unread[pk]:
                needs_reading = can_judge and not sure[pk] and pk not in opening
                rows.append(QuestionOutlook(question, sure[pk], unread[pk] - sure[pk], needs_reading))
        return rows


def suggestions_visible_in(request: Request, assignment: Assignment) -> VisibleSuggestions:
    return VisibleSuggestions(request, assignment.questions.values_list("pk", flat=True))


def outlook_for(request: Request, assignment: Assignment) -> AssignmentOutlook:
    """As this marker may see it."""
    return outlook_of(assignment, suggestions_visible_in(request, assignment))


def has_reached_target(request: Request, assignment: Assignment) -> bool:
    """Whether the next step is to accept. For lists: the first unsure answer spares the whole outlook."""
    visible = suggestions_visible_in(request, assignment)
    unread = visible.join(_awaiting_marks(counted_answers(assignment)))
    if unread.filter(Q(visible__risk__isnull=True) | Q(visible__risk__gt=MOST_RISK)).exists():
        return False
    return outlook_of(assignment, visible).step is NextStep.ACCEPT


def counted_answers(assignment: Assignment) -> QuerySet[Answer]:
    """The class's marks, of which the target is a share. Blanks are among them."""
    questions = list(assignment.questions.needing_marks().written())
    return Answer.objects.current().filter(question__in=questions, submission__excused=False)


def outlook_of(assignment: Assignment, visible: VisibleSuggestions) -> AssignmentOutlook:
    """`visible` covers the assignment's questions. A suggestion that it hides counts as missing."""
    counted = counted_answers(assignment)
    class_size, accepted_off = _size_and_accepted_off(counted, visible)
    unread = _unread(visible.join(_awaiting_marks(counted)))
    marks = teaching_marks(assignment.course_id).filter(is_copy=False)[:FEWEST_MARKS].count()
    with_key = list(assignment.questions.with_key())
    by_keys = progress_among(Answer.objects.needing_marks().filter(question__in=with_key))
    target = target_of(assignment)
    estimate = stopping.outlook(cast(list[stopping.Unread], unread), class_size, marks, target, accepted_off)
    return AssignmentOutlook(
        assignment, target, class_size, unread, estimate, accepted_off, visible.marks_blind, by_keys
    )


def _size_and_accepted_off(answers: QuerySet[Answer], visible: VisibleSuggestions) -> tuple[int, float]:
    """In one pass, which looks up a risk only for the accepted marks."""
    kept = AcceptedRisk.objects.filter(answer=OuterRef("pk"), acceptance__decision=OuterRef("mark__decision"))
    # An unread mark that came from a file has no risk of its own, so its suggestion's stands in.
    suggested = visible.join(Answer.objects.filter(pk=OuterRef("pk")))
    risk = Coalesce(Subquery(kept.values("risk")), Subquery(suggested.values("visible__risk")), 1.0)
    found = answers.aggregate(size=Count("pk"), off=Sum(risk, filter=Q(mark__kind=MarkKind.BULK), default=0))
    return found["size"], found["off"]


def _awaiting_marks(answers: QuerySet[Answer]) -> QuerySet[Answer]:
    return answers.filter(mark=None).exclude(text="")


def _unread(answers: QuerySet) -> list[UnreadAnswer]:
    is_fully_scored = Q(
        visible__method=DEFAULT_METHOD,
        visible__awaits_entailment=False,
        visible__revision=F("question__revision"),
    )
    # As text, because for a boolean column Django would copy and convert every row of a large class.
    doubts = Case(When(is_fully_scored, then="visible__flags"), default=Value("unfinished"))
    columns = ("pk", "question", "visible__key", "visible__mark", "visible__risk", "visible__priority")
    rows = answers.values_list(*columns, doubts)
    return [
        UnreadAnswer(pk, question, (question, key or str(pk)), mark, risk, priority, doubt != "")
        for pk, question, key, mark, risk, priority, doubt in sorted(rows)
    ]


def target_of(assignment: Assignment) -> Target:
    chosen = MarkingTarget.objects.filter(assignment=assignment).first()
    return Target(chosen.target) if chosen else DEFAULT_TARGET
