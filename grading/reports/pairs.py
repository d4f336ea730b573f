"""The marks that may honestly be compared with a suggestion."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from django.db.models import Case, FloatField, IntegerField, When
from django.db.models.functions import Cast

from courses.models import Answer, Reference
from grading.marks.alike import ids_with_equals
from grading.marks.blindness import VisibleSuggestions
from grading.marks.scope import Scope
from grading.models import JUDGED_KINDS, MarkKind

IMPORTED = -1  # in place of a marker's id
NO_ONE = 0  # a marker whose account is gone


@dataclass(frozen=True)
class Pairs:
    """One entry for each mark, in points for a single question and otherwise in per cent of the points."""

    answer: np.ndarray
    marker: np.ndarray
    is_blind: np.ndarray
    mark: np.ndarray
    suggested: np.ndarray  # made without that mark or an equal answer's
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
    """Leaves out marks that no one read, and all but one of the marks given to a group together."""
    questions = {question.pk: question for question in scope.questions}
    answers = visible.join(Answer.objects.markable()).filter(
        question__in=questions,
        mark__kind__in=JUDGED_KINDS,
        mark__is_copy=False,
        visible__unaided_credit__isnull=False,
    )
    rows = answers.values_list(
        "pk",
        "question",
        Case(
            When(mark__kind=MarkKind.IMPORTED, then=IMPORTED),
            default=Cast("mark__marker", FloatField()),
            output_field=FloatField(),
        ),
        Cast("mark__is_blind", IntegerField()),
        Cast("mark__points", FloatField()),
        "visible__unaided_credit",
        "visible__sts",
        "visible__cosine",
    )
    answer, question, marker, is_blind, points, suggested, sts, cosine = (
        np.array(list(rows), float).reshape(-1, 8).T
    )
    ids = sorted(questions)
    sizes = np.array([(questions[pk].points, questions[pk].step_size) for pk in ids], float).reshape(-1, 2)
    out_of, step = sizes[np.searchsorted(ids, question)].T
    full = full_marks(scope)
    pairs = Pairs(
        answer.astype(int),
        np.nan_to_num(marker, nan=NO_ONE).astype(int),
        (is_blind == 1) | (marker == IMPORTED),
        full * points / out_of,
        full * suggested,
        full * sts,
        full * cosine,
        full * np.minimum(step / out_of, 1),
    )
    # An answer that became a reference proves nothing: the scorer was simply told its credit.
    told = Answer.objects.filter(pk__in=Reference.objects.filter(question__in=ids).values("source"))
    return pairs[~np.isin(pairs.answer, list(ids_with_equals(told)))]
