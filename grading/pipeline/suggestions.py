"""Stored suggestions, by answer id, and which credit is fit for comparing with a mark."""

from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter

from courses.models import Question
from grading.insert import insert
from grading.models import Suggestion
from grading.pipeline.columns import FAILED, Columns, columns_of
from grading.pipeline.inputs import AnswerRow, digest
from grading.scoring import types
from grading.scoring.equality import equality_key

FOLDS = 5
UNAIDED = {f"unaided_{name}": name for name in ("credit", "mark", "risk", "priority", "ticks")}
NO_UNAIDED = dict.fromkeys(UNAIDED) | {"unaided_ticks": ""}
COLUMNS = [field.name for field in Suggestion._meta.fields if not field.primary_key]

Suggest = Callable[[Sequence[AnswerRow]], Sequence[types.ScorerOutput | None]]


def load(question: Question) -> dict[int, Columns]:
    rows = Suggestion.objects.filter(answer__question=question).values_list("pk", *COLUMNS)
    return {pk: dict(zip(COLUMNS, values, strict=True)) for pk, *values in rows}


def save(suggestions: Mapping[int, Columns]) -> None:
    values_of = itemgetter(*COLUMNS)
    rows = [(pk, *values_of(each)) for pk, each in suggestions.items()]
    insert(Suggestion, ["answer_id", *COLUMNS], rows, replace=True)


def make(
    question: Question, rows: Sequence[AnswerRow], suggest: Suggest, old: Mapping[int, Columns]
) -> dict[int, Columns]:
    """Each answer's suggestion. Once it or its equal is marked, the unaided one is kept for that revision."""
    keys = [_key_of(row, question, old.get(row.answer_id)) for row in rows]
    marked = {key for row, key in zip(rows, keys, strict=True) if row.teaches}
    before = {
        (each["key"], each["method"]): {name: each[name] for name in UNAIDED}
        for each in old.values()
        if each["key"] in marked
        and each["revision"] == question.revision
        and each["unaided_credit"] is not None
    }
    new = {}
    for row, key, suggestion in zip(rows, keys, suggest(rows), strict=True):
        columns = columns_of(suggestion, Suggestion)
        if key in marked:
            columns.update(before.get((key, columns["method"])) or NO_UNAIDED)
        else:
            columns.update(_as_unaided(columns))
        columns.update(revision=question.revision, key=key, awaits_entailment=False)
        new[row.answer_id] = columns
    return new


def lacking_unaided(new: Mapping[int, Columns]) -> set[str]:
    """The keys of answers that were marked before they were scored, or before the question changed."""
    return {
        each["key"] for each in new.values() if each["unaided_credit"] is None and each["method"] != FAILED
    }


def add_unaided(new: Mapping[int, Columns], rows: Sequence[AnswerRow], suggest: Suggest) -> None:
    """Score one fold of those answers with their marks hidden, and the copies of any mark too."""
    lacking = lacking_unaided(new)
    fold = min(int(key, 16) % FOLDS for key in lacking)
    hidden = {key for key in lacking if int(key, 16) % FOLDS == fold}
    shown = [row.unmarked() if row.is_copy or new[row.answer_id]["key"] in hidden else row for row in rows]
    for row, suggestion in zip(rows, suggest(shown), strict=True):
        if new[row.answer_id]["key"] in hidden:
            new[row.answer_id].update(_as_unaided(columns_of(suggestion, Suggestion)))


def _as_unaided(columns: Columns) -> Columns:
    return {unaided: columns[name] for unaided, name in UNAIDED.items()}


def _key_of(row: AnswerRow, question: Question, stored: Columns | None) -> str:
    """An answer's text never changes, so its key lasts as long as the question's revision."""
    if stored and stored["revision"] == question.revision:
        return stored["key"]
    return digest(equality_key(row.text, question.case_sensitive))
