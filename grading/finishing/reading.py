"""A question's unmarked answers, laid out to be read on one page."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from courses.models import Question
from grading.finishing.status import POOL, answers_in
from grading.marks.blindness import blind_answer_ids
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

    @property
    def points(self) -> Decimal | None:
        return None if self.credit is None else self.question.points_for(self.credit)

    @property
    def flag_labels(self) -> list[str]:
        return [str(FLAG_LABELS[Flag(flag)]) for flag in self.flags.split()]


def wordings_of(question: Question) -> list[UnmarkedWording]:
    """Highest suggestion first. Those in an open sample are left out, so that it stays blind."""
    answers = answers_in(Scope.of(question.assignment, question)).filter(mark=None)
    answers = answers.exclude(pk__in=blind_answer_ids([question.pk])).order_by("pk")
    fields = [f"suggestion__{name}" for name in ("key", "credit", "method", "flags")]
    ids: dict[str, list[int]] = defaultdict(list)
    first: dict[str, tuple[str, float | None, str, str, bool]] = {}
    for pk, text, status, key, credit, method, flags in answers.values_list("pk", "text", "status", *fields):
        ids[key or text].append(pk)
        first.setdefault(key or text, (text, credit, method or "", flags or "", status in POOL))
    wordings = [UnmarkedWording(question, tuple(ids[key]), *rest) for key, rest in first.items()]
    return sorted(wordings, key=lambda wording: 1 if wording.credit is None else -wording.credit)
