"""The answers that one mark may cover: equal ones, and those that the scorer put in the same group."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

from django.db.models import F, Q, QuerySet

from courses.models import Answer, Question
from grading.models import Mark, Suggestion, load_ticks
from grading.scoring.equality import equality_key


class Wording(NamedTuple):
    """One of several equal answers, standing for them all."""

    answer: Answer
    copies: int


def mark_of(answer: Answer) -> Mark | None:
    return getattr(answer, "mark", None)


def suggestion_of(answer: Answer) -> Suggestion | None:
    return getattr(answer, "suggestion", None)


def equals_of(question: Question, answers: Sequence[Answer]) -> list[Answer]:
    """The other answers that equal one of these. Stored keys may be stale, so they only narrow the search."""
    ids, texts = [answer.pk for answer in answers], [answer.text for answer in answers]
    keys = Suggestion.objects.filter(pk__in=ids).values("key")
    candidates = question.answers.markable().filter(Q(suggestion__key__in=keys) | Q(text__in=texts))
    key_of = cache(lambda text: equality_key(text, question.case_sensitive))
    wanted = set(map(key_of, texts))
    others = candidates.exclude(pk__in=ids).select_related("mark")
    return [answer for answer in others if key_of(answer.text) in wanted]


def ids_with_equals(answers: QuerySet[Answer]) -> set[int]:
    """For hiding or leaving out, where stored keys will do: these answers, and all scored as their equals."""
    rows = list(answers.values_list("pk", "question", "suggestion__key"))
    wordings = {(question, key) for _, question, key in rows}
    candidates = Suggestion.objects.filter(
        answer__question__in={question for question, _ in wordings}, key__in={key for _, key in wordings}
    ).values_list("pk", "answer__question", "key")
    return {pk for pk, question, key in [*rows, *candidates] if (question, key) in wordings}


def following(mark: Mark | None, answers: Sequence[Answer]) -> list[Answer]:
    """Those that take the mark that replaces this one: the unmarked, and those marked just the same."""
    load_ticks([mark, *map(mark_of, answers)] if mark else [])
    return [answer for answer in answers if not (own := mark_of(answer)) or (mark and same_mark(own, mark))]


def same_mark(one: Mark, other: Mark) -> bool:
    return (one.points, one.comment) == (
        other.points,
        other.comment,
    ) and one.ticks.ticked == other.ticks.ticked


@dataclass(frozen=True)
class Precedent:
    """What people gave to equal answers. If their points conflict, nothing is copied: a person must mark."""

    mark: Mark | None = None  # the one to copy, comments and all
    is_conflict: bool = False

    @classmethod
    def among(cls, marks: Iterable[Mark | None]) -> Self:
        judged = [mark for mark in marks if mark and mark.is_judged]
        if len({mark.points for mark in judged}) > 1:
            return cls(is_conflict=True)
        return cls(max(judged, key=lambda mark: mark.made_at, default=None))


def precedents_by_key(question_ids: Iterable[int]) -> defaultdict[tuple[int, str], Precedent]:
    """The precedent for each question and stored key, for pages that take many answers at once."""
    marks = Mark.objects.judged().filter(
        answer__in=Answer.objects.markable().filter(question__in=question_ids)
    )
    keyed = marks.annotate(question_id=F("answer__question"), key=F("answer__suggestion__key"))
    by_key = defaultdict(list)
    for mark in keyed.filter(answer__suggestion__isnull=False):
        by_key[mark.question_id, mark.key].append(mark)
    precedents = {key: Precedent.among(equal) for key, equal in by_key.items()}
    load_ticks(precedent.mark for precedent in precedents.values())
    return defaultdict(Precedent, precedents)


def group_of(answer: Answer, withheld: Collection[int]) -> list[Wording]:
    """The other wordings in this answer's group that are unmarked like it, or were marked with it."""
    suggestion, mark = suggestion_of(answer), mark_of(answer)
    if not suggestion or suggestion.group is None or not suggestion.is_complete(answer.question):
        return []
    members = answer.question.answers.markable().filter(
        Q(mark__decision=mark.decision, mark__points=mark.points) if mark else Q(mark=None),
        suggestion__group=suggestion.group,
        suggestion__revision=suggestion.revision,
    )
    by_key = defaultdict(list)
    for member in members.exclude(suggestion__key=suggestion.key).select_related("suggestion").order_by("pk"):
        if member.pk not in withheld:
            by_key[member.suggestion.key].append(member)
    return [Wording(equals[0], len(equals)) for equals in by_key.values()]
