"""Near-identical answers that got different marks."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

from django.db.models import FloatField
from django.db.models.functions import Cast
from rapidfuzz.distance import Indel

from courses.models import Answer
from grading.marks.blindness import VisibleSuggestions
from grading.marks.scope import Scope
from grading.scoring.stop_words import NEGATIONS

NEAR = 0.9  # the share of their letters that two answers have in common, in order
_NOT = "|".join(sorted(word for words in NEGATIONS.values() for word in words))
TELLING = re.compile(rf"\d+|[<>=+*/]|n['’]t\b|\b(?:{_NOT})\b")  # numbers, operators and negations


class MarkedAnswer(NamedTuple):
    pk: int
    text: str
    points: float
    key: str | None
    flags: str | None


class Clash(NamedTuple):
    question_id: int
    one: MarkedAnswer
    other: MarkedAnswer


def clashes_in(scope: Scope, visible: VisibleSuggestions) -> list[Clash]:
    """The widest differences in marks come first."""
    questions = scope.questions.in_bulk()
    answers = visible.join(Answer.objects.markable()).filter(question__in=questions, mark__isnull=False)
    points = Cast("mark__points", FloatField())
    rows = answers.values_list("question", "pk", "text", points, "suggestion__key", "visible__flags")
    by_question: dict[int, dict[tuple[str, float], MarkedAnswer]] = defaultdict(dict)
    for row in rows:
        marked = MarkedAnswer._make(row[1:])
        if marked.pk not in visible.sampled_ids:
            by_question[row[0]].setdefault((marked.key or marked.text, marked.points), marked)
    clashes = [
        Clash(pk, *pair) for pk, marked in by_question.items() for pair in _clashing(list(marked.values()))
    ]
    return sorted(
        clashes,
        key=lambda c: (
            (c.other.points - c.one.points) / float(questions[c.question_id].points),
            c.one.pk,
            c.other.pk,
        ),
    )


def _clashing(answers: Sequence[MarkedAnswer]) -> set[tuple[MarkedAnswer, MarkedAnswer]]:
    """Each pair with the higher mark first.

    Texts with one small difference share a long start or a long end, so they lie side by side when sorted
    forwards or backwards. Comparing only such neighbours keeps the time in line with the class.
    """
    texts = [answer.text.casefold().strip(" .!?") for answer in answers]

    def neighbours(order: Sequence[str]) -> Iterator[tuple[int, int]]:
        pairs = pairwise(sorted(range(len(answers)), key=order.__getitem__))
        return ((i, j) for i, j in pairs if answers[i].points != answers[j].points)

    keys = [answer.key or answer.text for answer in answers]
    equal = [(i, j) for i, j in neighbours(keys) if keys[i] == keys[j]]
    close = chain(neighbours(texts), neighbours([text[::-1] for text in texts]))
    near = [(i, j) for i, j in close if _is_near(texts[i], texts[j], answers[i], answers[j])]
    pairs = [(answers[i], answers[j]) for i, j in equal + near]
    return {(one, other) if one.points > other.points else (other, one) for one, other in pairs}


def _is_near(text: str, other_text: str, one: MarkedAnswer, other: MarkedAnswer) -> bool:
    """A number, a negation or a flag that tells two answers apart is a reason for their marks to differ."""
    return (
        Indel.normalized_similarity(text, other_text, score_cutoff=NEAR) > 0
        and one.flags == other.flags
        and TELLING.findall(text) == TELLING.findall(other_text)
    )
