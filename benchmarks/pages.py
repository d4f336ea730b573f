"""Every page, in classes of 30, 1,000 and 10,000 students who have answered ten questions.

Each is timed with a fifth of the answers marked and with all of them, and the slower time counts.
"""

import gc
import sys
import time
from copy import deepcopy
from statistics import median, quantiles

from benchmarks.report import publish
from benchmarks.scratch_site import real_question, score_first_pass

# isort: split
from django.core.management import call_command
from django.db import transaction
from django.http import QueryDict
from django.test import Client

from courses.models import Answer, Question
from grading.marks.writer import save_marks
from grading.models import StoredFeatures, Suggestion, Visit
from grading.pipeline.requests import request_scoring
from tests.cast import account, add_answers, add_question, build_cast, new_mark
from tests.grading.review.marker import Marker
from tests.routes import ROUTES, url_of, visitor

SIZES = (30, 1000, 10_000)
QUESTIONS = 10
DISTINCT_QUESTIONS = 3  # the others repeat these, since encoding would take longer than all the timing
MOST_DISTINCT = 1000  # texts for each question
MARKS = 100  # given one after another on the review page
SHOWN = (
    *("home", "answer_assignment", "review", "review_assignment", "answers", "answers?sort=likeness"),
    *("compare_course", "outlook", "finish_assignment", "gradebook"),
)


def build_class(size: int) -> object:
    call_command("flush", interactive=False, verbosity=0)
    cast = build_cast()
    questions, first = [cast.question], []
    for number in range(QUESTIONS):
        text, reference, texts = real_question(number % DISTINCT_QUESTIONS, min(size, MOST_DISTINCT))
        texts = [texts[at % len(texts)] for at in range(size)]
        if not number:
            Question.objects.update(text=text)
            cast.question.refresh_from_db()
            cast.question.references.update(text=reference)
            first = add_answers(cast.question, texts)
        else:
            questions.append(question := add_question(cast.assignment, text, reference))
            Answer.objects.bulk_create(
                Answer(
                    submission=each.submission, question=question, text=text, handed_in_at=each.handed_in_at
                )
                for each, text in zip(first, texts, strict=True)
            )
        if number >= DISTINCT_QUESTIONS:
            copy_features(questions[number % DISTINCT_QUESTIONS], questions[number])
        request_scoring([questions[number].pk])
        score_first_pass()
    return cast


def copy_features(source: Question, copy: Question) -> None:
    rows = source.stored_features.values("digest", "data", "is_reread")
    StoredFeatures.objects.bulk_create(StoredFeatures(question=copy, **row) for row in rows)


def mark(cast: object, every: int) -> None:
    """All the class's unmarked answers, or every so many of them."""
    answers = Answer.objects.filter(mark=None).exclude(pk=cast.answer.pk).order_by("pk")[::every]
    save_marks([new_mark(each, len(each.text) % 3) for each in answers], cast.instructor.user)
    score_first_pass()
    Suggestion.objects.update(awaits_entailment=False)  # as if that stage had run and found nothing


def client_of(person: object) -> Client:
    client = Client(SERVER_NAME="localhost")
    if person:
        client.force_login(account(person))
    return client


def time_page(name: str, cast: object) -> float | None:
    """The median of five visits, in milliseconds. A download or a redirect is no page."""
    cast = deepcopy(cast)  # a route prepares its page by changing it, which the rollback does not undo
    with transaction.atomic():
        route, _, query = name.partition("?")
        url, client, times = url_of(route, cast), client_of(visitor(route, cast)), []
        for _ in range(5):
            # Or the queue would only give the open answer again.
            Visit.objects.exclude(opened_at=None).update(opened_at=None)
            start = time.perf_counter()
            reply = client.get(url, query_params=QueryDict(query), follow=True)
            if reply.status_code != 200 or "html" not in reply["Content-Type"]:
                break
            times.append(1000 * (time.perf_counter() - start))
        transaction.set_rollback(True)
    return median(times) if times else None


def time_marking(cast: object) -> float:
    """From sending a mark to having the assignment's next answer: the 95th percentile, in milliseconds."""
    marker, times = Marker(client_of(cast.instructor), cast.question).open_assignment(), []
    while marker.answer and len(times) < MARKS:
        start = time.perf_counter()
        marker.press(points="1")
        times.append(1000 * (time.perf_counter() - start))
    return quantiles(times, n=20, method="inclusive")[-1]


def time_pages(cast: object) -> dict[str, float]:
    gc.freeze()  # as a server does when it starts
    names = {*SHOWN, *(name for name, route in ROUTES.items() if not route.post_only)}
    times = {name: time_page(name, cast) for name in sorted(names)}
    return {name: each for name, each in times.items() if each}


if __name__ == "__main__":
    sizes = [int(size) for size in sys.argv[1:]] or SIZES
    tables, marking = [], []
    for cast in map(build_class, sizes):
        mark(cast, every=5)
        early = time_pages(cast)
        marking.append(time_marking(cast))
        mark(cast, every=1)
        tables.append({name: max(each, early.get(name, 0)) for name, each in time_pages(cast).items()})
    slowest = sorted(tables[0], key=lambda name: -tables[-1].get(name, 0))
    names = [*SHOWN, *[name for name in slowest if name not in SHOWN][: 20 if sys.argv[1:] else 3]]
    rows = [[f"`{name}`", *(f"{table[name]:.0f}" for table in tables)] for name in names]
    rows.append([f"median of all {len(slowest)}", *(f"{median(each.values()):.0f}" for each in tables)])
    rows.append(["slowest of all", *(f"{max(each.values()):.0f}" for each in tables)])
    rows.append(["mark and next, 95th percentile", *(f"{each:.0f}" for each in marking)])
    publish("pages", ["Page, in ms", *(f"{size:,} students" for size in sizes)], rows)
