"""The stages put together, for a whole course at once."""

from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING

from grading.scoring.adaptive.cohort import Cohort
from grading.scoring.adaptive.encoding import Encodings, encode, keys_to_encode
from grading.scoring.adaptive.prior import Prior, load_prior
from grading.scoring.adaptive.reader import read_encoded, texts_to_read
from grading.scoring.adaptive.refreshing import Marking, learn
from grading.scoring.adaptive.vectors import one_thread
from grading.scoring.encoder.slices import slices
from grading.scoring.sts import Corpus
from grading.scoring.types import Course, Progress, Suggestion

if TYPE_CHECKING:
    from grading.scoring.encoder.runtime import Encoder


def suggest(course: Course, encoder: "Encoder", progress: Progress | None = None) -> list[list[Suggestion]]:
    return Adaptive.of(course, encoder, progress).suggest(course)


class Adaptive:
    """A course that has been read. It can then be scored with any marks."""

    def __init__(self, course: Course, features: Sequence[Mapping[str, bytes]], prior: Prior) -> None:
        self.prior = prior
        with one_thread():
            self.cohorts = {
                index: Cohort(question, features[index])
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
                markings[at].suggest(*learnt) if at in markings else [] for at in range(len(course.questions))
            ]


def read_course(
    course: Course, encoder: "Encoder", progress: Progress | None = None
) -> list[dict[str, bytes]]:
    """Each question's features."""
    questions = course.questions
    work = [(at, text) for at, each in enumerate(questions) if each.answers for text in texts_to_read(each)]
    counts = Counter((at, answer.text) for at, each in enumerate(questions) for answer in each.answers)

    latest: Encodings = {}  # holds the references of a question that goes on into the next slice

    def encode_slice(some: list[tuple[int, str]]) -> tuple[dict[int, list[str]], Encodings]:
        """Small questions share a slice, which fills the encoder's batches."""
        nonlocal latest
        texts = {at: [text for _, text in own] for at, own in groupby(some, itemgetter(0))}
        keys = [key for at, own in texts.items() for key in keys_to_encode(questions[at], own)]
        latest = encode(keys, encoder, latest)
        return texts, latest

    features: list[dict[str, bytes]] = [{} for _ in questions]
    with ThreadPoolExecutor(1) as pool:  # the encoder stays one slice ahead
        jobs = (pool.submit(encode_slice, some) for some in slices(work, lambda item: len(item[1])))
        job = next(jobs, None)
        corpus = Corpus.of(course)
        while job:
            current, job = job, next(jobs, None)
            texts_by_question, encodings = current.result()
            for at, texts in texts_by_question.items():
                read = read_encoded(questions[at], texts, encodings, corpus)
                features[at].update(zip(texts, read, strict=True))
                if progress:
                    progress(sum(counts[at, text] for text in texts))
    return features
