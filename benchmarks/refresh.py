"""The worker's task, database included: first scoring, a refresh after a mark, and one more answer."""

import tracemalloc
from statistics import median

from benchmarks.report import publish, seconds
from benchmarks.scratch_site import real_question, score_first_pass

# isort: split
from tests.cast import add_answers, add_mark, add_question, build_cast

MARKS = 20


def measure(assignment: object, size: int) -> list[str]:
    text, reference, texts = real_question(0, size + 1)
    question = add_question(assignment, text, reference)
    answers = add_answers(question, texts[:size])
    first = seconds(score_first_pass)
    refreshes = []
    for number, answer in enumerate(answers[:MARKS]):
        add_mark(answer, number % 3)
        refreshes.append(seconds(score_first_pass))
    add_mark(answers[MARKS], 1)
    tracemalloc.start()
    score_first_pass()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    add_answers(question, texts[size:])
    one_more = seconds(score_first_pass)
    times = [f"{1000 * each:,.0f} ms" for each in (median(refreshes), max(refreshes), one_more)]
    return [f"{size:,}", f"{first:.1f} s", *times[:2], f"{peak / 1e6:.1f} MB", times[2]]


if __name__ == "__main__":
    cast = build_cast()
    score_first_pass()  # loads the models
    header = [
        "Answers",
        "First scoring",
        "Refresh, median",
        "Refresh, slowest",
        "Refresh, memory",
        "One more answer",
    ]
    publish("refresh", header, [measure(cast.assignment, size) for size in (30, 1000, 10_000)])
