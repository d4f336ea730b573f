"""Where an assignment stands against its target, and what to do next."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

from django.db.models import Case, Count, F, OuterRef, Q, QuerySet, Subquery, Sum, Value, When
from django.db.models.functions import Coalesce

from courses.access import Request
from courses.models import Answer, Assignment, Question
from grading.marks.blindness import VisibleSuggestions
from grading.marks.progress import Progress, progress_among, summed
from grading.models import AcceptedRisk, MarkingTarget, MarkKind
from grading.models.suggestions import DEFAULT_METHOD
from grading.pipeline.earlier import teaching_marks
from grading.scoring import stopping
from grading.scoring.stopping import DEFAULT_TARGET, FEWEST_MARKS, MOST_RISK, Target

LARGE = 2_000  # answers in an assignment


class NextStep(StrEnum):
    DONE = "done"
    BLIND = "blind"  # the marker sees no suggestions, so nothing is estimated
    UNSCORED = "unscored"  # no unread answer has a risk yet
    OPENING = "opening"  # the first marks of each question
    MORE_MARKS = "more_marks"  # the course has too few to judge by
    READ = "read"
    ACCEPT = "accept"


# An answer's id, its question's id, and its suggestion's key, mark, risk, priority and doubts (its flags, or
# that it is not fully scored). Every marking page reads a whole class of these, so they stay plain tuples.
UnreadRow = tuple[int, int, str | None, float | None, float | None, float | None, str]


class SureAnswer(NamedTuple):
    pk: int
    question_id: int
    key: tuple[int, str | int]  # the question's id, and what its equal answers share
    mark: float | None
    risk: float | None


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
    unread: list[UnreadRow]
    estimate: stopping.Outlook
    accepted_off: float  # expected among the marks that were accepted earlier
    is_blind: bool
    written: Progress
    by_keys: Progress  # no part of the estimate, but what a key cannot read waits for a person too

    @property
    def unmarked(self) -> int:
        return len(self.unread) + self.by_keys.left

    @property
    def progress(self) -> Progress:
        return Progress(*summed([self.written, self.by_keys]))

    @cached_property
    def step(self) -> NextStep:
        if not self.unread:
            return NextStep.UNSCORED if self.by_keys.left else NextStep.DONE
        if self.is_blind:
            return NextStep.BLIND
        if all(risk is None for _, _, _, _, risk, _, _ in self.unread):
            return NextStep.UNSCORED
        if not self.estimate.to_read:
            return NextStep.ACCEPT
        if self.opening_ids:
            return NextStep.OPENING
        return NextStep.MORE_MARKS if self.estimate.marks_lacking else NextStep.READ

    @cached_property
    def opening_ids(self) -> set[int]:
        """The questions that still ask for their opening marks."""
        return {question for _, question, _, _, _, priority, _ in self.unread if priority and priority > 1}

    @cached_property
    def sure(self) -> list[SureAnswer]:
        """The answers that may be accepted now."""
        return [
            SureAnswer(pk, question, wording, mark, risk)
            for pk, question, key, mark, risk, _, _ in self.unread
            if (wording := (question, key or pk)) in self.estimate.acceptable
        ]

    @property
    def sure_digest(self) -> str:
        """Changes with which answers are sure, and with their marks."""
        return blake2b(repr([(one.pk, one.mark) for one in self.sure]).encode(), digest_size=16).hexdigest()

    def by_question(self, questions: Iterable[Question]) -> list[QuestionOutlook]:
        """For those that have unread answers."""
        unread = Counter(row[1] for row in self.unread)
        sure = Counter(answer.question_id for answer in self.sure)
        can_judge = self.step in (NextStep.OPENING, NextStep.READ) and not self.estimate.marks_lacking
        rows = []
        for question in questions:
            pk = question.pk
            if unread[pk]:
                needs_reading = can_judge and not sure[pk] and pk not in self.opening_ids
                rows.append(QuestionOutlook(question, sure[pk], unread[pk] - sure[pk], needs_reading))
        return rows


def suggestions_visible_in(request: Request, assignment: Assignment) -> VisibleSuggestions:
    return VisibleSuggestions(request, assignment.questions.values_list("pk", flat=True))


def outlook_for(request: Request, assignment: Assignment) -> AssignmentOutlook:
    """As this marker may see it."""
    return outlook_of(assignment, suggestions_visible_in(request, assignment))


def is_large(assignment: Assignment) -> bool:
    """Whether its outlook takes so long that a marking page comes without it, and then fetches it."""
    return bool(Answer.objects.filter(question__assignment=assignment).values("pk")[LARGE : LARGE + 1])


def has_reached_target(request: Request, assignment: Assignment) -> bool:
    """Whether the next step is to accept. For lists: the first unsure answer spares the whole outlook."""
    visible = suggestions_visible_in(request, assignment)
    unread = visible.join(_awaiting_marks(counted_answers(assignment)))
    if unread.filter(Q(visible__risk__isnull=True) | Q(visible__risk__gt=MOST_RISK)).exists():
        return False
    return outlook_of(assignment, visible).step is NextStep.ACCEPT


def counted_answers(assignment: Assignment) -> QuerySet[Answer]:
    """The class's marks, of which the target is a share. Blanks are among them."""
    return _counted(list(assignment.questions.needing_marks().written()))


def _counted(written: list[Question]) -> QuerySet[Answer]:
    return Answer.objects.current().filter(question__in=written, submission__excused=False)


def outlook_of(assignment: Assignment, visible: VisibleSuggestions) -> AssignmentOutlook:
    """`visible` covers the assignment's questions. A suggestion that it hides counts as missing."""
    questions = list(assignment.questions.needing_marks())
    counted = _counted([question for question in questions if not question.has_key])
    counts = counted.aggregate(
        all=Count("pk"),
        blank=Count("pk", filter=Q(text="")),
        accepted=Count("pk", filter=Q(mark__kind=MarkKind.BULK)),
    )
    accepted_off = _accepted_off(counted, visible) if counts["accepted"] else 0
    unread = _unread(visible.join(_awaiting_marks(counted)))
    markable = max(counts["all"] - counts["blank"], len(unread))  # a hand-in may come between the two
    marks = len(teaching_marks(assignment.course_id).filter(is_copy=False).values("pk")[:FEWEST_MARKS])
    target = target_of(assignment)
    answers = (
        ((question, key or pk), mark, risk, doubts != "")
        for pk, question, key, mark, risk, _, doubts in unread
    )
    return AssignmentOutlook(
        assignment=assignment,
        target=target,
        class_size=counts["all"],
        unread=unread,
        estimate=stopping.outlook(answers, counts["all"], marks, target, accepted_off),
        accepted_off=accepted_off,
        is_blind=visible.marks_blind,
        written=Progress(markable - len(unread), markable),
        by_keys=_progress_by_keys([question for question in questions if question.has_key]),
    )


def _progress_by_keys(questions: list[Question]) -> Progress:
    if not questions:
        return Progress(0, 0)
    return progress_among(Answer.objects.markable().filter(question__in=questions))


def _accepted_off(answers: QuerySet[Answer], visible: VisibleSuggestions) -> float:
    kept = AcceptedRisk.objects.filter(answer=OuterRef("pk"), acceptance__decision=OuterRef("mark__decision"))
    # An unread mark that came from a file has no risk of its own, so its suggestion's stands in.
    risk = Coalesce(Subquery(kept.values("risk")), "visible__risk", 1.0)
    accepted = visible.join(answers.filter(mark__kind=MarkKind.BULK))
    return accepted.aggregate(off=Sum(risk, default=0))["off"]


def _awaiting_marks(answers: QuerySet[Answer]) -> QuerySet[Answer]:
    return answers.filter(mark=None).exclude(text="")


def _unread(answers: QuerySet) -> list[UnreadRow]:
    is_fully_scored = Q(
        visible__method=DEFAULT_METHOD,
        visible__awaits_entailment=False,
        visible__revision=F("question__revision"),
    )
    # As text, because for a boolean column Django would copy and convert every row of a large class.
    doubts = Case(When(is_fully_scored, then="visible__flags"), default=Value("unfinished"))
    columns = ("pk", "question", "visible__key", "visible__mark", "visible__risk", "visible__priority")
    return sorted(answers.values_list(*columns, doubts))


def target_of(assignment: Assignment) -> Target:
    chosen = MarkingTarget.objects.filter(assignment=assignment).first()
    return Target(chosen.target) if chosen else DEFAULT_TARGET
