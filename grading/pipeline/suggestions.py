"""Stored suggestions: which of them changed, and which credit is fit for comparing with a mark."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from courses.models import Question
from grading.insert import insert
from grading.models import Suggestion
from grading.pipeline.inputs import AnswerRow, digest
from grading.scoring import types
from grading.scoring.equality import equality_key

FOLDS = 5


class ScoreColumns(NamedTuple):
    """The columns of `Scored`."""

    method: str
    credit: float | None = None
    low: float | None = None
    high: float | None = None
    sts: float | None = None
    cosine: float | None = None
    flags: str = ""

    @classmethod
    def of(cls, each: types.Suggestion | None) -> "ScoreColumns":
        if each is None:
            return FAILED
        figures = [x and round(x, 4) for x in (each.credit, each.low, each.high, each.sts, each.cosine)]
        return cls._make([each.method, *figures, " ".join(each.flags)])


FAILED = ScoreColumns("failed")


class SuggestionColumns(NamedTuple):
    """A row of `Suggestion`, in the order of COLUMNS."""

    verdict: ScoreColumns
    revision: int
    key: str
    unaided_credit: float | None = None
    group: int | None = None
    review_rank: int | None = None
    awaits_entailment: bool = False


COLUMNS = [*ScoreColumns._fields, *SuggestionColumns._fields[1:]]

Suggest = Callable[[Sequence[AnswerRow]], Sequence[types.Suggestion | None]]


def load(question: Question) -> dict[int, SuggestionColumns]:
    rows = Suggestion.objects.filter(answer__question=question).values_list("pk", *COLUMNS)
    end = len(ScoreColumns._fields) + 1
    return {row[0]: SuggestionColumns(ScoreColumns._make(row[1:end]), *row[end:]) for row in rows}


def save(new: Mapping[int, SuggestionColumns], old: Mapping[int, SuggestionColumns]) -> None:
    """Write those that changed."""
    changed = [(pk, *each.verdict, *each[1:]) for pk, each in new.items() if each != old.get(pk)]
    insert(Suggestion, ["answer_id", *COLUMNS], changed, replace=True)


def make(
    question: Question,
    rows: Sequence[AnswerRow],
    keys: Sequence[str],
    suggest: Suggest,
    old: Mapping[int, SuggestionColumns],
) -> dict[int, SuggestionColumns]:
    """Each answer's suggestion. Once an answer or its equal is marked, its unaided credit stays as it was."""
    marked = {key for row, key in zip(rows, keys, strict=True) if row.mark is not None}
    before = {
        (each.key, each.verdict.method): each.unaided_credit
        for each in old.values()
        if each.unaided_credit is not None
    }
    new = {}
    for row, key, each in zip(rows, keys, suggest(rows), strict=True):
        verdict = ScoreColumns.of(each)
        unaided = before.get((key, verdict.method)) if key in marked else verdict.credit
        place = (each.group, each.review_rank) if each else ()
        new[row.answer_id] = SuggestionColumns(verdict, question.revision, key, unaided, *place)
    return new


def lacking_unaided(new: Mapping[int, SuggestionColumns]) -> set[str]:
    """The keys of answers that were marked before they were scored, as imported ones are."""
    return {each.key for each in new.values() if each.unaided_credit is None and each.verdict != FAILED}


def add_unaided(new: dict[int, SuggestionColumns], rows: Sequence[AnswerRow], suggest: Suggest) -> None:
    """Score one fold of those answers with their marks hidden, and the copies of any mark too."""
    lacking = lacking_unaided(new)
    fold = min(int(key, 16) % FOLDS for key in lacking)
    hidden = {key for key in lacking if int(key, 16) % FOLDS == fold}
    shown = [
        row._replace(mark=None) if row.is_copy or new[row.answer_id].key in hidden else row for row in rows
    ]
    for row, each in zip(rows, suggest(shown), strict=True):
        if new[row.answer_id].key in hidden:
            new[row.answer_id] = new[row.answer_id]._replace(unaided_credit=ScoreColumns.of(each).credit)


def keys_of(question: Question, rows: Sequence[AnswerRow], old: Mapping[int, SuggestionColumns]) -> list[str]:
    """An answer's text never changes, so its key lasts as long as the question's revision."""
    return [
        known.key
        if (known := old.get(row.answer_id)) and known.revision == question.revision
        else digest(equality_key(row.text, question.case_sensitive))
        for row in rows
    ]
