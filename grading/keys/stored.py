"""A question's key, as an object that can score."""

import json
from functools import lru_cache

from courses.models import Question
from grading.scoring.keys import Key, key_from_json


def key_of(question: Question) -> Key:
    return _parsed(json.dumps(question.key))


@lru_cache(maxsize=128)  # a page may ask once for each of its answers
def _parsed(data: str) -> Key:
    return key_from_json(json.loads(data))
