"""The scorer's suggestion as the columns of a row."""

from dataclasses import fields
from functools import cache
from typing import Any

from grading.models.suggestions import Scored, write_ticks
from grading.scoring import types

Columns = dict[str, Any]

FAILED = "failed"  # in place of a method


@cache
def _stored_names(model: type[Scored]) -> list[str]:
    """To store one more of the scorer's fields, give the model a field of the same name."""
    columns = {field.name for field in model._meta.fields}
    return [field.name for field in fields(types.ScorerOutput) if field.name in columns]


def columns_of(suggestion: types.ScorerOutput | None, model: type[Scored]) -> Columns:
    names = _stored_names(model)
    if suggestion is None:
        return dict.fromkeys(names) | {"method": FAILED, "flags": "", "ticks": ""}
    columns = {}
    for name in names:
        value = getattr(suggestion, name)
        if isinstance(value, float):
            scale = 1e6 if name == "mark" else 1e4  # a mark must give back the very points that it came from
            value = (value * scale + 0.5) // 1 / scale  # several times as quick as `round`
        columns[name] = value
    columns["flags"] = " ".join(suggestion.flags)
    columns["ticks"] = write_ticks(suggestion.ticks)
    return columns
