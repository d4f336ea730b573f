"""Why an answer got its suggestion, from stored features alone."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from grading.scoring.adaptive.features import Facts, Features
from grading.scoring.types import QuestionInput
from grading.scoring.vectors import matrix, unit

LEAST_SIMILARITY = 0.5
MOST_SIMILAR = 3


@dataclass(frozen=True, slots=True)
class Similar:
    index: int  # into the question's answers
    similarity: float  # up to 1


@dataclass(frozen=True, slots=True)
class Explanation:
    reference: int | None  # the index of the closest among the references of most credit
    similar: list[Similar]  # marked answers, the closest first


def explain(question: QuestionInput, text: str, features: Mapping[str, bytes]) -> Explanation:
    """`features` holds the text's. Of the question's answers, the marked ones that it holds are searched."""
    own = Features.from_bytes(features[text])
    reference = int(Facts(*np.frombuffer(own.facts, "<f4")).reference)
    marked = {
        answer.text: index
        for index, answer in enumerate(question.answers)
        if answer.mark is not None and answer.text.strip() and answer.text in features
    }
    gists = unit(matrix([own.gist, *(Features.from_bytes(features[each]).gist for each in marked)], "i1"))
    similarities, indexes = gists[1:] @ gists[0], list(marked.values())
    closest = np.argsort(-similarities, kind="stable")[:MOST_SIMILAR]
    return Explanation(
        reference if reference >= 0 else None,
        [
            Similar(indexes[at], min(1, float(similarities[at])))
            for at in closest
            if similarities[at] >= LEAST_SIMILARITY
        ],
    )
