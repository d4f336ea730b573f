"""Answer keys, for the questions that need no judgement: a choice, a number or an exact text.

    key = key_from_json(stored)         # or ChoiceKey(...), NumberKey(...), ExactKey(...); raises InvalidKey
    result = key.score(text, language)  # result.credit is None where a person must mark

Nothing here imports Django or numpy. The library of units loads with the first conversion.
"""

from collections.abc import Mapping
from typing import Any

from grading.scoring.keys.choice import ChoiceKey, Option, even_credits, new_option_id
from grading.scoring.keys.exact import Accepted, ExactKey
from grading.scoring.keys.key import InvalidKey, Key, KeyResult, gettext_noop
from grading.scoring.keys.number import NumberKey, Value, read_as, shown_number, stored_number, typed_value

KINDS: dict[str, type[Key]] = {each.kind: each for each in (ChoiceKey, NumberKey, ExactKey)}

__all__ = [
    "KINDS",
    "Accepted",
    "ChoiceKey",
    "ExactKey",
    "InvalidKey",
    "Key",
    "KeyResult",
    "NumberKey",
    "Option",
    "Value",
    "even_credits",
    "key_from_json",
    "new_option_id",
    "read_as",
    "shown_number",
    "stored_number",
    "typed_value",
]


def key_from_json(data: Mapping[str, Any]) -> Key:
    """The key that `to_json` gave this data."""
    try:
        fields = {**data}
        return KINDS[fields.pop("kind")].from_fields(fields)
    except (KeyError, TypeError) as error:
        raise InvalidKey(gettext_noop("This answer key is damaged.")) from error
