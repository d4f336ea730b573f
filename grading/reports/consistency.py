"""Near-identical answers that got different marks."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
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
    for question_id, pk, text, given, key, flags in rows:
        if pk not in visible.sampled_ids and (key or text, given) not in by_question[question_id]:
            by_question[question_id][key or text, given] = MarkedAnswer(pk, text, given, key, flags)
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
    points = [answer.points for answer in answers]

    def neighbours(order: Sequence[str]) -> list[tuple[int, int]]:
        pairs = pairwise(sorted(range(len(answers)), key=order.__getitem__))
        return [(i, j) for i, j in pairs if points[i] != points[j]]

    keys = [answer.key or answer.text for answer in answers]
    equal = [(i, j) for i, j in neighbours(keys) if keys[i] == keys[j]]
    close = neighbours(texts) + neighbours([text[::-1] for text in texts])
    # A number, a negation or a flag that tells two answers apart is a reason for their marks to differ.
    near = [
        (i, j)
        for i, j in close
        if answers[i].flags == answers[j].flags
        and Indel.normalized_similarity(texts[i], texts[j], score_cutoff=NEAR)
        and TELLING.findall(texts[i]) == TELLING.findall(texts[j])
    ]
    pairs = [(answers[i], answers[j]) for i, j in equal + near]
    return {(one, other) if one.points > other.points else (other, one) for one, other in pairs}
