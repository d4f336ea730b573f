"""The worker's task, database included: first scoring, a refresh after a mark, and one more answer."""

import time
import tracemalloc
from collections.abc import Callable
from statistics import median

from benchmarks.report import publish
from benchmarks.scratch_site import real_question, score_first_pass

# isort: split
from courses.models import Course
from tests.cast import add_answers, add_item, add_mark, add_question, add_ticked_mark, build_cast

MARKS = 20
CASES = [(30, 0), (1000, 0), (1000, 10), (10_000, 0)]  # answers, and items in the rubric


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def measure(course: Course, size: int, item_count: int) -> list[str]:
    text, reference, texts = real_question(0, size + 1)
    assignment = course.assignments.create(title="Quiz")  # its own, so that no other question is refreshed
    question = add_question(assignment, text, reference)
    items = [add_item(question, item_text, "0.2") for item_text in texts[:item_count]]
    answers = add_answers(question, texts[:size])
    first = seconds(score_first_pass)
    refreshes = []
    for number, answer in enumerate(answers[:MARKS]):
        if items:
            add_ticked_mark(answer, items[number % 3 :: 1 + number % 4])
        else:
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
    return [f"{size:,}", str(item_count), f"{first:.1f} s", *times[:2], f"{peak / 1e6:.1f} MB", times[2]]


if __name__ == "__main__":
    cast = build_cast()
    score_first_pass()  # loads the models
    header = [
        "Answers",
        "Rubric items",
        "First scoring",
        "Refresh, median",
        "Refresh, slowest",
        "Refresh, memory",
        "One more answer",
    ]
    publish("refresh", header, [measure(cast.course, *case) for case in CASES])
