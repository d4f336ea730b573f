"""A question's unmarked answers, laid out to be read on one page."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from courses.models import Answer, Question
from grading.models.suggestions import DEFAULT_METHOD
from grading.review.blindness import blind_answer_ids
from grading.review.flag_labels import FLAG_LABELS
from grading.scoring.types import Flag


@dataclass(frozen=True)
class Unread:
    """Unmarked answers that are equal, and their suggestion."""

    question: Question
    answer_ids: tuple[int, ...]
    text: str
    credit: float | None
    method: str
    flags: str
    revision: int | None

    @property
    def points(self) -> Decimal | None:
        return None if self.credit is None else self.question.points_for(self.credit)

    @property
    def is_trusted(self) -> bool:
        """Whether its suggestion may be confirmed along with the others."""
        is_complete = (self.method, self.revision) == (DEFAULT_METHOD, self.question.revision)
        return is_complete and self.credit is not None and not self.flags

    @property
    def flag_labels(self) -> list[str]:
        return [str(FLAG_LABELS[Flag(flag)]) for flag in self.flags.split()]


def wordings_of(question: Question) -> list[Unread]:
    """Highest suggestion first. Those in an open sample are left out, so that it stays blind."""
    blind = blind_answer_ids([question.pk])
    answers = Answer.objects.written().filter(question=question, mark=None).order_by("pk")
    fields = [f"suggestion__{name}" for name in ("key", "credit", "method", "flags", "revision")]
    ids: dict[str, list[int]] = defaultdict(list)
    first: dict[str, tuple[str, float | None, str, str, int | None]] = {}
    for pk, text, key, credit, method, flags, revision in answers.values_list("pk", "text", *fields):
        if pk not in blind:
            ids[key or text].append(pk)
            first.setdefault(key or text, (text, credit, method or "", flags or "", revision))
    wordings = [Unread(question, tuple(ids[key]), *rest) for key, rest in first.items()]
    return sorted(wordings, key=lambda wording: 1 if wording.credit is None else -wording.credit)
