"""The stages put together, for a whole course at once."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from grading.scoring.adaptive.cohort import Cohort
from grading.scoring.adaptive.prior import Prior, load_prior
from grading.scoring.adaptive.reader import TEXTS_AT_ONCE, encode, read_encoded, texts_to_read
from grading.scoring.adaptive.refreshing import Marking, learn
from grading.scoring.adaptive.vectors import one_thread
from grading.scoring.methods import Progress
from grading.scoring.sts import Corpus
from grading.scoring.types import Course, Suggestion

if TYPE_CHECKING:
    from grading.scoring.encoder.runtime import Encoder

Slice = tuple[int, Sequence[str]]  # a question's index, and some of its texts


def suggest(course: Course, encoder: "Encoder", progress: Progress | None = None) -> list[list[Suggestion]]:
    return Adaptive.of(course, encoder, progress).suggest(course)


class Adaptive:
    """A course that has been read. It can then be scored with any marks."""

    def __init__(self, course: Course, readings: Sequence[Mapping[str, bytes]], prior: Prior) -> None:
        self.prior = prior
        with one_thread():
            self.cohorts = {
                index: Cohort(question, readings[index])
                for index, question in enumerate(course.questions)
                if question.answers
            }
            self.estimates = {index: prior.estimate(cohort) for index, cohort in self.cohorts.items()}

    @classmethod
    def of(cls, course: Course, encoder: "Encoder", progress: Progress | None = None) -> "Adaptive":
        return cls(course, read_course(course, encoder, progress), load_prior(encoder.folder))

    def suggest(self, course: Course) -> list[list[Suggestion]]:
        with one_thread():
            markings = {
                index: Marking(course.questions[index], cohort, self.estimates[index])
                for index, cohort in self.cohorts.items()
            }
            learnt = learn([marking.summary(self.prior) for marking in markings.values()], self.prior)
            return [
                markings[at].suggest(*learnt)[0] if at in markings else []
                for at in range(len(course.questions))
            ]


def read_course(
    course: Course, encoder: "Encoder", progress: Progress | None = None
) -> list[dict[str, bytes]]:
    """Each question's readings. The encoder works on one batch while the signals of the last are taken."""
    questions, batches = course.questions, list(batched(course))
    readings: list[dict[str, bytes]] = [{} for _ in questions]
    answers, texts_in_all = (
        sum(len(each.answers) for each in questions),
        sum(len(texts) for batch in batches for _, texts in batch),
    )
    texts_read = reported = 0
    with ThreadPoolExecutor(1) as pool:
        jobs = (
            pool.submit(encode, [(questions[at], texts) for at, texts in batch], encoder) for batch in batches
        )
        job = next(jobs, None)
        corpus = Corpus.of(course)
        for batch in batches:
            assert job
            current, job = job, next(jobs, None)
            for (at, texts), encoded in zip(batch, current.result(), strict=True):
                readings[at].update(
                    zip(texts, read_encoded(questions[at], texts, encoded, encoder, corpus), strict=True)
                )
                texts_read += len(texts)
            if progress:
                done = answers * texts_read // texts_in_all
                progress(done - reported)
                reported = done
    return readings


def batched(course: Course) -> Iterator[list[Slice]]:
    """Small questions share a batch, and a large one takes several."""
    batch: list[Slice] = []
    for index, question in enumerate(course.questions):
        texts = texts_to_read(question) if question.answers else []
        for start in range(0, len(texts), TEXTS_AT_ONCE):
            batch.append((index, texts[start : start + TEXTS_AT_ONCE]))
            if sum(len(some) for _, some in batch) >= TEXTS_AT_ONCE:
                yield batch
                batch = []
    if batch:
        yield batch
