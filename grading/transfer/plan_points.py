"""What a question is worth where the file does not say."""

import math
from collections import defaultdict
from decimal import Decimal

from courses.formats.contents import Contents, FileQuestion
from courses.points import MAX_POINTS
from grading.scoring.rubric.items import ItemInput, Rubric, most_points

DEFAULT_POINTS = Decimal(2)


def highest_marks(contents: Contents) -> dict[FileQuestion, Decimal]:
    highest: dict[FileQuestion, Decimal] = defaultdict(Decimal)
    for attempt in contents.attempts:
        for answer in attempt.answers:
            if answer.score and answer.score <= MAX_POINTS:
                highest[answer.question] = max(highest[answer.question], answer.score)
    return highest


def guess_points(contents: Contents, highest: dict[FileQuestion, Decimal]) -> dict[FileQuestion, Decimal]:
    """Enough for its marks and its rubric; and otherwise an equal share of what the quiz is out of."""
    least = {
        each: max(Decimal(math.ceil(highest[each])), _rubric_total(each))
        for each in contents.questions
        if not (each.points or each.is_worth_nothing)
    }
    share = min(_share(contents, least), Decimal(MAX_POINTS))
    return {each: max(points, share) or DEFAULT_POINTS for each, points in least.items()}


def _share(contents: Contents, least: dict[FileQuestion, Decimal]) -> Decimal:
    """Of one student's paper, since random questions outnumber those that anyone is served."""
    papers = ([answer.question for answer in attempt.answers] for attempt in contents.attempts)
    paper = max(papers, key=len, default=contents.questions)
    left = (contents.max_total or Decimal(0)) - sum(each.points or 0 for each in paper)
    needs = sorted(least[each] for each in paper if each in least)
    while needs and needs[-1] > left / len(needs):
        left -= needs.pop()
    return left / len(needs) if needs else Decimal(0)


def _rubric_total(source: FileQuestion) -> Decimal:
    """What its adding items are worth together, for a file that does not give the question's points."""
    if not source.rubric:
        return Decimal(0)
    items = [
        ItemInput(number, each.text, each.points, each.group)
        for number, each in enumerate(source.rubric.items)
    ]
    rubric = Rubric(items, Decimal(MAX_POINTS), source.rubric.caps)
    return most_points(rubric) if rubric.adds_points else Decimal(0)
