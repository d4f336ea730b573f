"""A question's unmarked answers, laid out to be read on one page."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from courses.models import Question
from grading.finishing.status import POOL, answers_in
from grading.marks.alike import precedents_by_key
from grading.marks.blindness import VisibleSuggestions
from grading.marks.flag_labels import FLAG_LABELS
from grading.marks.scope import Scope
from grading.scoring.types import Flag


@dataclass(frozen=True)
class UnmarkedWording:
    """Unmarked answers that are equal, and their suggestion."""

    question: Question
    answer_ids: tuple[int, ...]
    text: str
    credit: float | None
    method: str  # empty: not scored yet
    flags: str
    is_trusted: bool  # whether its suggestion may be confirmed along with the others
    is_hidden: bool  # the marker is blind

    @property
    def points(self) -> Decimal | None:
        return None if self.credit is None else self.question.points_for(self.credit)

    @property
    def flag_labels(self) -> list[str]:
        return [str(FLAG_LABELS[Flag(flag)]) for flag in self.flags.split()]


def wordings_of(question: Question, visible: VisibleSuggestions) -> list[UnmarkedWording]:
    """Highest suggestion first. Those in an open sample are left out: they get their marks there."""
    answers = visible.join(answers_in(Scope.of(question.assignment, question))).filter(mark=None)
    answers = answers.exclude(pk__in=visible.sampled_ids).order_by("pk")
    fields = ["suggestion__key", "visible__credit", "visible__method", "visible__flags"]
    precedents = precedents_by_key([question.pk])
    ids: dict[str, list[int]] = defaultdict(list)
    first: dict[str, tuple[str, float | None, str, str, bool, bool]] = {}
    for pk, text, status, key, credit, method, flags in answers.values_list("pk", "text", "status", *fields):
        if precedents[question.pk, key].is_conflict:  # the scorer's credit is then only their median
            credit, flags = None, Flag.CONFLICT
        is_trusted = credit is not None and status in POOL
        ids[key or text].append(pk)
        first.setdefault(
            key or text, (text, credit, method or "", flags or "", is_trusted, visible.hides(pk))
        )
    wordings = [UnmarkedWording(question, tuple(ids[key]), *rest) for key, rest in first.items()]
    return sorted(wordings, key=lambda wording: 1 if wording.credit is None else -wording.credit)
