"""Every page, in classes of 30, 1,000 and 10,000 students who have answered ten questions.

Each is timed with a fifth of the answers marked and with all of them, and the slower time counts.
"""

import gc
import sys
import time
from copy import deepcopy
from statistics import median, quantiles

from benchmarks.large_class import SIZES, build_class, client_of, mark
from benchmarks.report import publish
from benchmarks.scratch_site import score_first_pass

# isort: split
from django.db import transaction
from django.http import QueryDict

from courses.models import Question
from grading.models import StoredFeatures, Suggestion, Visit
from grading.pipeline.requests import request_scoring
from tests.grading.review.marker import Marker
from tests.routes import ROUTES, url_of, visitor

DISTINCT_QUESTIONS = 3  # the others repeat these, since encoding would take longer than all the timing
MOST_DISTINCT = 1000  # texts for each question
MARKS = 100  # given one after another on the review page
SHOWN = (
    *("home", "answer_assignment", "review", "review_assignment", "answers", "answers?sort=likeness"),
    *("compare_course", "outlook", "finish_assignment", "gradebook"),
)
NOT_PAGES = {
    "openid_connect_callback",  # with no provider, it only logs a failed sign-in
    *("export_answers", "export_course_answers", "export_evidence", "export_moodle_feedback"),  # long to make
}


def build_scored_class(size: int) -> object:
    cast = build_class(size, DISTINCT_QUESTIONS, MOST_DISTINCT)
    questions = list(cast.assignment.questions.all())
    for number, question in enumerate(questions):
        if number >= DISTINCT_QUESTIONS:
            copy_features(questions[number % DISTINCT_QUESTIONS], question)
        request_scoring([question.pk])
        score_first_pass()
    return cast


def copy_features(source: Question, copy: Question) -> None:
    rows = source.stored_features.values("digest", "data", "is_reread")
    StoredFeatures.objects.bulk_create(StoredFeatures(question=copy, **row) for row in rows)


def mark_and_score(cast: object, every: int) -> None:
    mark(cast, every)
    score_first_pass()
    Suggestion.objects.update(awaits_entailment=False)  # as if that stage had run and found nothing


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
    times = {name: time_page(name, cast) for name in sorted(names - NOT_PAGES)}
    return {name: each for name, each in times.items() if each}


if __name__ == "__main__":
    sizes = [int(size) for size in sys.argv[1:]] or SIZES
    tables, marking = [], []
    for cast in map(build_scored_class, sizes):
        mark_and_score(cast, every=5)
        early = time_pages(cast)
        marking.append(time_marking(cast))
        mark_and_score(cast, every=1)
        tables.append({name: max(each, early.get(name, 0)) for name, each in time_pages(cast).items()})
    slowest = sorted(tables[0], key=lambda name: -tables[-1].get(name, 0))
    names = [*SHOWN, *[name for name in slowest if name not in SHOWN][: 20 if sys.argv[1:] else 3]]
    rows = [[f"`{name}`", *(f"{table[name]:.0f}" for table in tables)] for name in names]
    rows.append([f"median of all {len(slowest)}", *(f"{median(each.values()):.0f}" for each in tables)])
    rows.append(["slowest of all", *(f"{max(each.values()):.0f}" for each in tables)])
    rows.append(["mark and next, 95th percentile", *(f"{each:.0f}" for each in marking)])
    publish("pages", ["Page, in ms", *(f"{size:,} students" for size in sizes)], rows)
