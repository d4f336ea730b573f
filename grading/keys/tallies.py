"""What a class gave: the options that it chose, or its values and spellings, the commonest first."""

from collections import Counter, defaultdict
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Count, Min, Q

from courses.models import Question
from grading.keys.marking import points_for
from grading.keys.stored import key_of
from grading.scoring.keys import ChoiceKey, ExactKey


class Given(NamedTuple):
    text: str
    answers: int
    answer_id: int  # of one of them
    unmarked: int
    points: Decimal | None = None  # by the key
    is_unmatched: bool = False


def texts_given(question: Question) -> list[Given]:
    texts = question.answers.markable().values_list("text")
    rows = texts.annotate(answers=Count("pk"), first=Min("pk"), unmarked=Count("pk", filter=Q(mark=None)))
    return [Given(*row) for row in rows.order_by("-answers", "first")]


def times_chosen(question: Question) -> list[int]:
    """For each option, in the key's order."""
    key = key_of(question)
    assert isinstance(key, ChoiceKey)
    lines: Counter[str] = Counter()
    for given in texts_given(question):
        for line in set(given.text.split("\n")):
            lines[line] += given.answers
    counts: Counter[str] = Counter()
    for line, count in lines.items():
        for option in key.chosen(line) or []:
            counts[option.id] += count
    return [counts[option.id] for option in key.options]


def spellings_given(question: Question) -> list[Given]:
    """Texts that the key takes for the same are counted together, under the commonest of them."""
    key, groups = key_of(question), defaultdict(list)
    assert isinstance(key, ExactKey)
    for given in texts_given(question):
        groups[key.compared(given.text)].append(given)
    merged = [group[0]._replace(answers=sum(each.answers for each in group)) for group in groups.values()]
    return sorted(merged, key=lambda given: -given.answers)


def with_points(question: Question, language: str, givens: list[Given]) -> list[Given]:
    key, scored = key_of(question), []
    for given in givens:
        credit, row = key.score(given.text, language)
        is_unmatched = isinstance(key, ExactKey) and row is None
        scored.append(given._replace(points=points_for(question, credit), is_unmatched=is_unmatched))
    return scored
