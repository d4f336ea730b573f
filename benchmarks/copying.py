"""The report of copied answers: planted copies found, other students listed, and its time."""

import re
import time
from collections import Counter
from difflib import SequenceMatcher
from random import Random

from benchmarks.planted_copies import FEWEST_WORDS, ClassQuestion, plant, read_assignments
from benchmarks.report import dataset, publish

# isort: split
import benchmarks.scratch_site  # noqa: F401

# isort: split
from django.core.management import call_command
from django.db import transaction
from django.utils.timezone import now

from courses.models import Answer
from grading.copying.actions import request_report
from grading.copying.wording import QuestionAnswers, SimilarPair, similar_pairs
from tests.cast import add_answers, add_question, build_cast
from tests.grading.copying.steps import make_waiting_reports

SETS = ("mohler2011", "scientsbank", "beetle", "id_rahutomo", "saf_en")
CLASSES = 60  # with planted copies, for each set
SIZES = (30, 1000, 10_000)
SAME_WORDS = 15  # in a row


def pairs_in(questions: list[ClassQuestion]) -> list[SimilarPair[str]]:
    return similar_pairs({at: QuestionAnswers(each.given, each.answers) for at, each in enumerate(questions)})


def words_of(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.lower()))


def exact_copies(question: ClassQuestion) -> set[str]:
    """Whatever the report says: those whose long answer is, word for word, that of just one classmate."""
    answers = {who: words_of(text) for who, text in question.answers.items()}
    writers, given = Counter(answers.values()), set(map(words_of, question.given))
    return {
        who
        for who, words in answers.items()
        if len(words) >= FEWEST_WORDS and writers[words] == 2 and words not in given
    }


def has_same_passage(pair: SimilarPair[str], questions: list[ClassQuestion]) -> bool:
    for passages in pair.passages:
        answers = questions[passages.question_id].answers
        one, other = words_of(answers[pair.student]), words_of(answers[pair.other])
        if SequenceMatcher(None, one, other, autojunk=False).find_longest_match().size >= SAME_WORDS:
            return True
    return False


def measure(assignments: list[list[ClassQuestion]]) -> list[tuple[int, int]]:
    """Copies found. With none planted: students listed, those with no identical passage, and exact copies."""
    random = Random(0)
    found = planted = listed = without_passage = exact = students = 0
    for questions in assignments:
        for _ in range(CLASSES // len(assignments)):
            copied, copies = plant(questions, random)
            found += len(copies & {frozenset([each.student, each.other]) for each in pairs_in(copied)})
            planted += len(copies)
        pairs = pairs_in(questions)
        named = {who for each in pairs for who in (each.student, each.other)}
        same = {
            who for each in pairs if has_same_passage(each, questions) for who in (each.student, each.other)
        }
        listed, without_passage = listed + len(named), without_passage + len(named - same)
        exact += len({who for question in questions for who in exact_copies(question)})
        students += len({who for question in questions for who in question.answers})
    return [(found, planted), (listed, students), (without_passage, students), (exact, students)]


def shares(counts: list[tuple[int, int]]) -> list[str]:
    return [f"{part / whole:.1%} of {whole:,}" for part, whole in counts]


def accuracy_rows(name: str, sets: dict[str, list[list[ClassQuestion]]]) -> list[list[str]]:
    counts = {each: measure(assignments) for each, assignments in sets.items()}
    pooled = [tuple(map(sum, zip(*column, strict=True))) for column in zip(*counts.values(), strict=True)]
    return [*([each, *shares(own)] for each, own in counts.items()), [name, *shares(pooled)]]


@transaction.atomic
def time_report(students: int, questions: list[ClassQuestion]) -> float:
    """CPU seconds of the worker's task. Each answer joins the halves of two real ones, so many are alike."""
    call_command("flush", interactive=False, verbosity=0)
    cast, random = build_cast(), Random(0)
    submissions = [each.submission for each in add_answers(cast.question, [""] * students)]
    for each in questions:
        question, real = add_question(cast.assignment, *each.given[:2]), list(each.answers.values())
        for submission in submissions:
            start, end = random.choice(real).split(), random.choice(real).split()
            text = " ".join(start[: len(start) // 2] + end[len(end) // 2 :])
            Answer.objects.create(submission=submission, question=question, text=text, handed_in_at=now())
    request_report(cast.assignment)
    began = time.process_time()
    make_waiting_reports()
    return time.process_time() - began


def main() -> None:
    sets = {name: read_assignments(dataset(f"{name}.csv")) for name in SETS}
    unseen = {
        name: [each[round(0.75 * len(each)) :] for each in assignments if len(each) > 2]
        for name, assignments in sets.items()
    }
    rows = [*accuracy_rows("All five", sets), accuracy_rows("All five, last quarter", unseen)[-1]]
    header = [
        "",
        "Planted copies found",
        "Other students listed",
        f"Without {SAME_WORDS} same words in a row",
        "Real exact copies",
    ]
    publish("copying", header, rows)
    rows = []
    for name in ("scientsbank", "saf_en"):
        questions = [question for each in sets[name] for question in each][:10]
        rows.append([name, *(f"{time_report(size, questions):.1f}" for size in SIZES)])
    publish("copying-time", ["Seconds, ten questions of", *(f"{size:,} students" for size in SIZES)], rows)


if __name__ == "__main__":
    main()
