"""As many different answers as a large class writes, spliced from the sample course's."""

import tomllib
from pathlib import Path
from random import Random

SAMPLE = tomllib.loads((Path(__file__).parents[2] / "grading/sample/course.toml").read_text("utf-8"))
QUESTIONS = [question for assignment in SAMPLE["assignments"] for question in assignment["questions"]]


def sample_question(position):
    return QUESTIONS[position % len(QUESTIONS)]


def answer_to(position, student):
    """No two students write the same, so none is scored for free."""
    texts = [text for text, *_ in sample_question(position)["answers"] if text.strip()]
    first, second = Random(f"{position} {student}").sample(texts, 2)
    words = second.split()
    return f"{first.strip()} {' '.join(words[len(words) // 2 :])} (seat {student})"
