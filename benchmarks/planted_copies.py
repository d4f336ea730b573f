"""Classes from the public sets, in which some students' answers are replaced by reworded copies."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

FEWEST_WORDS = 20
CHANGED_SHARE = 0.15  # of a copy's words


@dataclass
class ClassQuestion:
    given: list[str]  # the question and its references
    answers: dict[str, str] = field(default_factory=dict)  # by student


def read_assignments(path: Path) -> list[list[ClassQuestion]]:
    """Where a set names no students, a question's first answer counts as the first student's, and so on."""
    assignments: dict[str, dict[str, ClassQuestion]] = defaultdict(dict)
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            given = [row["question"], *row["reference"].split(" ||| ")]
            question = assignments[row["assignment"]].setdefault(row["question_id"], ClassQuestion(given))
            student = row["student"] or f"row {len(question.answers)}"
            question.answers[student] = row["answer"].replace("<br>", "\n")
    return [list(questions.values()) for questions in assignments.values()]


def reword(text: str, vocabulary: list[str], random: Random) -> str:
    """Changes some words, and in half of the texts moves the first sentence to the end."""
    sentences = re.split(r"(?<=[.!?])\s+", text)
    if random.random() < 0.5:
        sentences.append(sentences.pop(0))
    words = " ".join(sentences).split()
    for at in sorted(random.sample(range(len(words)), round(CHANGED_SHARE * len(words))), reverse=True):
        word, other, following = words[at], random.choice(vocabulary), words[at + 1 : at + 2]
        dropped, replaced, added = following, [other, *following], [other, word, *following]
        misspelt, swapped = [word[:-2] + word[-1], *following], [*following, word]
        words[at : at + 2] = random.choice([dropped, replaced, added, misspelt, swapped])
    return " ".join(words)


def plant(
    questions: Iterable[ClassQuestion], random: Random
) -> tuple[list[ClassQuestion], set[frozenset[str]]]:
    """The class with up to two copies, and their pairs of students. No one is in two pairs."""
    planted = [ClassQuestion(each.given, dict(each.answers)) for each in questions]
    long = [
        (question, student)
        for question in planted
        for student, text in question.answers.items()
        if len(text.split()) >= FEWEST_WORDS
    ]
    pairs: set[frozenset[str]] = set()
    involved: Counter[str] = Counter()
    for question, author in random.sample(long, min(2, len(long))):
        if involved[author]:
            continue
        copier = random.choice([each for each in question.answers if each != author and not involved[each]])
        vocabulary = " ".join(question.answers.values()).split()
        question.answers[copier] = reword(question.answers[author], vocabulary, random)
        involved.update([author, copier])
        pairs.add(frozenset([author, copier]))
    return planted, pairs
