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
from grading.scoring.adaptive.rubric_marks import match_items, sentences_to_read
from grading.scoring.encoder.slices import slices
from grading.scoring.sts import Corpus
from grading.scoring.ticks.sentences import read_sentences
from grading.scoring.types import CourseInput, Progress, QuestionInput, ScorerOutput
from grading.scoring.vectors import one_thread

if TYPE_CHECKING:
    from grading.scoring.encoder.runtime import Encoder


def suggest(
    course: CourseInput, encoder: "Encoder", progress: Progress | None = None
) -> list[list[ScorerOutput]]:
    return Adaptive.of(course, encoder, progress).suggest(course)


class Adaptive:
    """A course that has been read. It can then be scored with any marks and ticks, or with no rubrics."""

    def __init__(
        self,
        course: CourseInput,
        features: Sequence[Mapping[str, bytes]],
        prior: Prior,
        sentences: Mapping[str, bytes] | None = None,
    ) -> None:
        self.prior = prior
        with one_thread():
            self.cohorts = {
                index: Cohort(question, features[index])
                for index, question in enumerate(course.questions)
                if question.answers
            }
            self.estimates = {index: prior.estimate(cohort) for index, cohort in self.cohorts.items()}
            self.matches = {
                index: match_items(course.questions[index], cohort, self.estimates[index], sentences or {})
                for index, cohort in self.cohorts.items()
            }

    @classmethod
    def of(cls, course: CourseInput, encoder: "Encoder", progress: Progress | None = None) -> "Adaptive":
        features = read_course(course, encoder, progress)
        return cls(course, features, load_prior(encoder.folder), read_course_sentences(course, encoder))

    def suggest(self, course: CourseInput) -> list[list[ScorerOutput]]:
        markings = {at: self.marking(course.questions[at], at) for at in self.cohorts}
        suggested = dict(zip(markings, self.suggest_together([*markings.values()]), strict=True))
        return [suggested.get(at, []) for at in range(len(course.questions))]

    def marking(self, question: QuestionInput, index: int) -> Marking:
        matches = self.matches[index] if question.rubric else None
        with one_thread():
            return Marking(question, self.cohorts[index], self.estimates[index], matches, self.prior)

    def suggest_together(self, markings: Sequence[Marking]) -> list[list[ScorerOutput]]:
        with one_thread():
            learnt = learn([marking.summary(self.prior) for marking in markings], self.prior)
            return [marking.suggest(*learnt) for marking in markings]


def read_course_sentences(course: CourseInput, encoder: "Encoder") -> dict[str, bytes]:
    """Those that its rubrics need."""
    needed = [text for each in course.questions if each.answers for text in sentences_to_read(each)]
    texts = list(dict.fromkeys(needed))
    return dict(zip(texts, read_sentences(texts, encoder, course.language), strict=True))


def read_course(
    course: CourseInput, encoder: "Encoder", progress: Progress | None = None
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
