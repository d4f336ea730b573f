"""The answers that one mark may cover: equal ones, and those that the scorer put in the same group.

Equal answers may have several spellings (`Polish`, `polish`). A mark reaches only those that its marker saw.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple, Self

from django.db.models import Q, QuerySet, prefetch_related_objects

from courses.models import Answer, Question
from grading.marks.differences import Difference, difference_of
from grading.models import JUDGED_KINDS, Mark, Suggestion, load_ticks
from grading.scoring.equality import equality_key
from grading.scoring.spelling import spelling_of


class Spelling(NamedTuple):
    """The answers that are spelt one way, as offered to a marker."""

    answer: Answer  # the first, which stands for them all
    copies: int
    difference: Difference
    is_ticked: bool


def mark_of(answer: Answer) -> Mark | None:
    return getattr(answer, "mark", None)


def suggestion_of(answer: Answer) -> Suggestion | None:
    return getattr(answer, "suggestion", None)


def spelling_in(question: Question, text: str) -> str:
    """Texts with one spelling differ in nothing that can carry meaning. In code, spacing can."""
    return "\n".join(line.rstrip() for line in text.splitlines()) if question.is_code else spelling_of(text)


def by_spelling(question: Question, answers: Iterable[Answer]) -> dict[str, list[Answer]]:
    found = defaultdict(list)
    for answer in answers:
        found[spelling_in(question, answer.text)].append(answer)
    return dict(found)


def equals_of(question: Question, answers: Sequence[Answer]) -> list[Answer]:
    """The other answers that equal one of these. Stored keys may be stale, so they only narrow the search."""
    ids, texts = [answer.pk for answer in answers], [answer.text for answer in answers]
    keys = Suggestion.objects.filter(pk__in=ids).values("key")
    candidates = question.answers.markable().filter(Q(suggestion__key__in=keys) | Q(text__in=texts))
    key_of = cache(lambda text: equality_key(text, question.case_sensitive))
    wanted = set(map(key_of, texts))
    others = candidates.exclude(pk__in=ids).select_related("mark").order_by("pk")
    return [answer for answer in others if key_of(answer.text) in wanted]


def copies_of(question: Question, answers: Sequence[Answer]) -> list[Answer]:
    """The other answers that are spelt as one of these: all that a marker who saw these may mark."""
    shown = by_spelling(question, answers)
    return [one for one in equals_of(question, answers) if spelling_in(question, one.text) in shown]


def ids_with_equals(answers: QuerySet[Answer]) -> set[int]:
    """For hiding or leaving out, where stored keys will do: these answers, and all scored as their equals."""
    rows = list(answers.values_list("pk", "question", "suggestion__key"))
    if not rows:
        return set()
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
    difference: Difference | None = None  # of the marked answer, if it is spelt another way

    @classmethod
    def among(cls, marks: Iterable[Mark | None]) -> Self:
        judged = [mark for mark in marks if mark and mark.is_judged]
        if len({mark.points for mark in judged}) > 1:
            return cls(is_conflict=True)
        return cls(max(judged, key=lambda mark: mark.made_at, default=None))

    @classmethod
    def of(cls, question: Question, text: str, marks: Iterable[Mark | None]) -> Self:
        """Among the marks of its equals. Other spellings count only if no mark or reference has its own."""
        spelling = spelling_in(question, text)
        judged = [mark for mark in marks if mark and mark.is_judged]
        own = [mark for mark in judged if spelling_in(question, mark.answer.text) == spelling]
        if own or not judged or _has_reference(question, spelling):
            return cls.among(own)
        found = cls.among(judged)
        return (
            replace(found, difference=difference_of(question, found.mark.answer.text, text))
            if found.mark
            else found
        )


def _has_reference(question: Question, spelling: str) -> bool:
    prefetch_related_objects([question], "references")
    return any(spelling_in(question, one.text) == spelling for one in question.references.all())


def precedents_of(
    wordings: Mapping[int, tuple[int, object]], questions: Mapping[int, Question]
) -> dict[int, Precedent]:
    """For those of many answers that have marked equals. A wording is a question's id and a stored key."""
    wanted = set(wordings.values())
    judged = Answer.objects.markable().filter(
        question__in={question_id for question_id, _ in wanted}, mark__kind__in=JUDGED_KINDS
    )
    rows = judged.values_list("pk", "question", "suggestion__key")
    marked = {row[0]: row[1:] for row in rows if row[1:] in wanted}
    marks: dict[tuple[int, object], list[Mark]] = defaultdict(list)
    for pk, mark in Mark.objects.select_related("answer").in_bulk(marked).items():
        marks[marked[pk]].append(mark)
    prefetch_related_objects(list(questions.values()) if marks else [], "references")

    @cache
    def precedent_of(wording: tuple[int, object], text: str) -> Precedent:
        return Precedent.of(questions[wording[0]], text, marks[wording])

    equals = Answer.objects.filter(pk__in=[pk for pk, wording in wordings.items() if wording in marks])
    found = {pk: precedent_of(wordings[pk], text) for pk, text in equals.values_list("pk", "text")}
    load_ticks([one.mark for one in found.values() if one.mark])
    return found


def other_spellings(answer: Answer, equals: Sequence[Answer]) -> list[Spelling]:
    """Those of its equals that could take its mark. One that was told apart from it starts unticked."""
    question, mark = answer.question, mark_of(answer)
    spellings = by_spelling(question, equals)
    spellings.pop(spelling_in(question, answer.text), None)
    firsts = [answer, *(copies[0] for copies in spellings.values())]
    suggested = (
        dict(Suggestion.objects.filter(answer__in=firsts).values_list("pk", "mark")) if spellings else {}
    )
    found = []
    for copies in spellings.values():
        if not (followers := following(mark, copies)):
            continue
        if mark:
            is_ticked = any(map(mark_of, followers))  # or else it was left out before
        else:
            is_ticked = followers == copies and suggested.get(copies[0].pk) == suggested.get(answer.pk)
        first = followers[0]
        found.append(
            Spelling(first, len(followers), difference_of(question, first.text, answer.text), is_ticked)
        )
    return found


def group_of(answer: Answer, withheld: Collection[int]) -> list[Spelling]:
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
    found = []
    for equals in by_key.values():
        is_split = not mark and len({one.suggestion.mark for one in equals}) > 1
        for copies in by_spelling(answer.question, equals).values():
            first = copies[0]
            is_ticked = not is_split or first.suggestion.mark == suggestion.mark
            found.append(
                Spelling(
                    first, len(copies), difference_of(answer.question, first.text, equals[0].text), is_ticked
                )
            )
    return found
