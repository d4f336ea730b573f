"""A question and its answers, as the scorer takes them."""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from hashlib import blake2b
from typing import NamedTuple

from django.db.models import Case, F, FloatField, QuerySet, When
from django.db.models.functions import Cast

from courses.models import Answer, Question
from grading.models import JUDGED_KINDS, QuestionScoring
from grading.scoring import types
from grading.scoring.faults import without_parts


class AnswerRow(NamedTuple):
    answer_id: int
    text: str
    mark: float | None  # the credit to learn from
    is_copy: bool | None
    # The ids of the rubric's items that a person ticked, and of those that they saw and left.
    ticked: frozenset[int] = frozenset()
    unticked: frozenset[int] = frozenset()
    opinion: types.OpinionInput | None = None

    @property
    def teaches(self) -> bool:
        return self.mark is not None or bool(self.ticked or self.unticked)

    def unmarked(self) -> "AnswerRow":
        return AnswerRow(self.answer_id, self.text, None, self.is_copy, opinion=self.opinion)


def rows_of(answers: QuerySet[Answer]) -> list[AnswerRow]:
    credit = Cast("mark__points", FloatField()) / Cast("mark__out_of", FloatField())
    learnt = Case(When(mark__kind__in=JUDGED_KINDS, then=credit))
    return [AnswerRow(*row) for row in answers.values_list("pk", "text", learnt, F("mark__is_copy"))]


def current_rows(question: Question) -> list[AnswerRow]:
    return rows_of(Answer.objects.current().filter(question=question).order_by("pk"))


def as_scored(question: Question) -> types.QuestionInput:
    """The question alone, less what the scorer cannot read: add answers with `with_answers`."""
    references = [types.ReferenceInput(each.text, each.percent / 100) for each in question.references.all()]
    muted = frozenset(flag for flag in types.Flag if flag in question.muted_flags)
    step = float(question.step_size / question.points)
    whole = types.QuestionInput(question.text, references, (), question.case_sensitive, muted, step)
    digests = (
        QuestionScoring.objects.filter(pk=question.pk).values_list("unreadable", flat=True).first() or []
    )
    texts = [question.text, *(each.text for each in references)]
    return without_parts(whole, {text for text in texts if digest(text) in digests})


def with_answers(question: types.QuestionInput, rows: Iterable[AnswerRow]) -> types.QuestionInput:
    answers = [types.AnswerInput(row.text, row.mark, row.ticked, row.unticked, row.opinion) for row in rows]
    return replace(question, answers=answers)


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=16).hexdigest()


def feature_digests(question: types.QuestionInput, language: str, encoder: str) -> Callable[[str], str]:
    """Gives the name under which a text's features are kept. It changes with all that they depend on."""
    references = [(each.text, each.credit) for each in question.references]
    basis = digest(json.dumps([encoder, language, question.text, references, question.case_sensitive]))
    return lambda text: digest(basis + text)
