"""The compared marks and their suggestions, as arrays."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from django.db.models import Case, FloatField, When
from django.db.models.functions import Cast

from grading.marks.blindness import VisibleSuggestions
from grading.marks.scope import Scope
from grading.models import MarkKind
from grading.reports.compared import IS_BLIND, compared_answers

IMPORTED = -1  # in place of a marker's id
NO_ONE = 0  # a marker whose account is gone


@dataclass(frozen=True)
class Pairs:
    """One entry for each mark, in points for a single question and otherwise in per cent of the points."""

    answer: np.ndarray
    marker: np.ndarray
    is_blind: np.ndarray
    mark: np.ndarray
    suggested: np.ndarray  # the mean, made without that mark or an equal answer's
    offered: np.ndarray  # the likeliest mark, which markers see; made in the same way
    sts: np.ndarray
    cosine: np.ndarray
    step: np.ndarray

    def __len__(self) -> int:
        return len(self.answer)

    def __getitem__(self, which: np.ndarray) -> Self:
        return type(self)(*(getattr(self, field.name)[which] for field in fields(self)))


def full_marks(scope: Scope) -> float:
    return float(scope.question.points) if scope.question else 100


def pairs_in(scope: Scope, visible: VisibleSuggestions) -> Pairs:
    questions = {question.pk: question for question in scope.questions}
    rows = compared_answers(questions, visible).values_list(
        "pk",
        "question",
        Case(
            When(mark__kind=MarkKind.IMPORTED, then=IMPORTED),
            default=Cast("mark__marker", FloatField()),
            output_field=FloatField(),
        ),
        Case(When(IS_BLIND, then=1), default=0),
        Cast("mark__points", FloatField()),
        "visible__unaided_credit",
        "visible__unaided_mark",
        "visible__sts",
        "visible__cosine",
    )
    answer, question, marker, is_blind, points, suggested, offered, sts, cosine = (
        np.array(list(rows), float).reshape(-1, 9).T
    )
    ids = sorted(questions)
    sizes = np.array([(questions[pk].points, questions[pk].step_size) for pk in ids], float).reshape(-1, 2)
    out_of, step = sizes[np.searchsorted(ids, question)].T
    full = full_marks(scope)
    return Pairs(
        answer.astype(int),
        np.nan_to_num(marker, nan=NO_ONE).astype(int),
        is_blind == 1,
        full * points / out_of,
        full * suggested,
        full * np.floor(offered * out_of * 100 + 0.5) / 100 / out_of,  # to a hundredth of a point, as shown
        full * sts,
        full * cosine,
        full * np.minimum(step / out_of, 1),
    )
