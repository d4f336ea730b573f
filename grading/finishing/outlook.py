"""Where an assignment stands against its target, and what to do next."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Case, Count, Expression, F, OuterRef, Q, QuerySet, Subquery, Sum, Value, When
from django.db.models.functions import Coalesce

from courses.access import Request
from courses.models import Answer, Assignment, Question
from grading.marks.blindness import VisibleSuggestions
from grading.models import AcceptedRisk, Mark, MarkingTarget, MarkKind
from grading.models.suggestions import DEFAULT_METHOD
from grading.scoring import stopping
from grading.scoring.stopping import DEFAULT_TARGET, FEWEST_MARKS, MOST_RISK, Target


class Step(StrEnum):
    DONE = "done"
    BLIND = "blind"  # the marker sees no suggestions, so nothing is estimated
    UNSCORED = "unscored"  # no unread answer has a risk yet
    OPENING = "opening"  # the first marks of each question
    MORE_MARKS = "more_marks"  # the course has too few to judge by
    READ = "read"
    ACCEPT = "accept"


class UnreadAnswer(NamedTuple):
    pk: int
    question_id: int
    text_key: str | None  # shared by equal answers; none, like what follows, where there is no suggestion
    mark: float | None
    risk: float | None
    priority: float | None
    is_held: bool  # for a person, whatever its risk

    @property
    def key(self) -> tuple[int, str | int]:
        return self.question_id, self.text_key or self.pk

    @property
    def is_opening(self) -> bool:
        return self.priority is not None and self.priority > 1


@dataclass(frozen=True)
class AssignmentOutlook:
    assignment: Assignment
    target: Target
    unread: list[UnreadAnswer]
    estimate: stopping.Outlook
    accepted_off: float  # expected among the marks that were accepted earlier
    is_blind: bool

    @property
    def step(self) -> Step:
        if not self.unread:
            return Step.DONE
        if self.is_blind:
            return Step.BLIND
        if all(answer.risk is None for answer in self.unread):
            return Step.UNSCORED
        if not self.estimate.to_read:
            return Step.ACCEPT
        if any(answer.is_opening for answer in self.unread):
            return Step.OPENING
        return Step.MORE_MARKS if self.estimate.marks_lacking else Step.READ

    @property
    def sure(self) -> list[UnreadAnswer]:
        """The answers that may be accepted now."""
        return [answer for answer in self.unread if answer.key in self.estimate.acceptable]

    @property
    def next_question_id(self) -> int | None:
        """The question of the answer that most needs reading."""
        waiting = [answer for answer in self.unread if answer.key not in self.estimate.acceptable]
        first = min(waiting or self.unread, key=lambda one: (-(one.priority or 0), one.pk), default=None)
        return first.question_id if first else None


def outlook_for(request: Request, assignment: Assignment) -> AssignmentOutlook:
    """As this marker may see it."""
    questions = assignment.questions.values_list("pk", flat=True)
    return outlook_of(assignment, VisibleSuggestions(request, questions))


def outlook_of(assignment: Assignment, visible: VisibleSuggestions) -> AssignmentOutlook:
    """`visible` covers the assignment's questions. A suggestion that it hides counts as missing."""
    questions = list(Question.objects.needing_marks().filter(assignment=assignment))
    counted = Answer.objects.current().filter(question__in=questions, submission__excused=False)
    answers = visible.join(counted)
    unread = _unread(answers)
    # A mark that was accepted in some other way has no risk of its own, so its suggestion's stands in.
    kept = AcceptedRisk.objects.filter(answer=OuterRef("pk"), acceptance__decision=OuterRef("mark__decision"))
    risk = Coalesce(Subquery(kept.values("risk")), "visible__risk", 1.0)
    totals = answers.aggregate(size=Count("pk"), off=Sum(risk, filter=Q(mark__kind=MarkKind.BULK), default=0))
    judged = Mark.objects.judged().filter(answer__question__assignment__course=assignment.course_id)
    marks = judged.filter(is_copy=False)[:FEWEST_MARKS].count()
    target = target_of(assignment)
    inputs = (stopping.Unread(one.key, one.mark, one.risk, one.is_held) for one in unread)
    estimate = stopping.outlook(inputs, totals["size"], marks, target, totals["off"])
    return AssignmentOutlook(assignment, target, unread, estimate, totals["off"], visible.marks_blind)


def _unread(answers: QuerySet) -> list[UnreadAnswer]:
    is_settled = Q(
        visible__flags="",
        visible__method=DEFAULT_METHOD,
        visible__awaits_entailment=False,
        visible__revision=F("question__revision"),
    )
    is_held = Case(When(is_settled, then=False), default=True)
    columns = ("pk", "question", "visible__key", "visible__mark", "visible__risk", "visible__priority")
    rows = answers.filter(mark=None).exclude(text="").order_by("pk").values_list(*columns, is_held)
    return list(map(UnreadAnswer._make, rows))


def target_of(assignment: Assignment) -> Target:
    chosen = MarkingTarget.objects.filter(assignment=assignment).first()
    return Target(chosen.target) if chosen else DEFAULT_TARGET


def sure_last(assignment: Assignment) -> Expression:
    """Sorts answers, ahead of the scorer's priority, so that those which the target accepts come last.

    The priority alone does that for a target in per cent, apart from the few random picks that test the
    estimate. Whoever accepts only full marks must read the other sure answers too.
    """
    if target_of(assignment) is not Target.FULL_MARKS:
        return Value(0)
    is_sure = Q(
        suggestion__mark=1, suggestion__risk__lte=MOST_RISK, suggestion__flags="", suggestion__priority__lte=1
    )
    return Case(When(is_sure, then=1), default=0)
