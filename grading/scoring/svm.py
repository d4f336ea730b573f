"""The DEFT 2021 system of Wang, Liu and Yue: six features of an answer, and an SVM with marks as classes."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, normalize
from sklearn.svm import SVC

from .exact import settle
from .metrics import rounded
from .types import (
    SVM_KERNELS,
    AnswerInput,
    CourseInput,
    Progress,
    QuestionInput,
    ReferenceInput,
    ScorerOutput,
    ScoringError,
)
from .words import words

FEWEST_MARKS = 10
MOST_MARKS = 10_000  # training is quadratic, so past this an even sample serves

_WRAPPER = re.compile(r"<(p|div|span)\b[^<>]*>(.+)</\1>", re.IGNORECASE | re.DOTALL)
_BREAK = re.compile(r"<br ?/?>|</(p|div)>\s*<\1\b[^<>]*>", re.IGNORECASE)


def unwrapped(text: str) -> str:
    """Without the markup that an editor puts around a text. A tag that is itself the answer stays."""
    text = text.strip()
    while text.endswith(">") and (wrapper := _WRAPPER.fullmatch(text)) and wrapper[2].strip():
        text = wrapper[2].strip()
    return _BREAK.sub(" ", text).strip() or text


class Svm:
    """A course's features, computed once, and the suggestions that follow from any marks for it.

    With no encoder, the sixth feature is left out.
    """

    def __init__(
        self, course: CourseInput, encoder: Any, method: str = "svm", progress: Progress | None = None
    ):
        if missing := [question.text for question in course.questions if not question.references]:
            raise ScoringError(
                f"{method} needs a reference answer, and there is none for {missing[0][:60]!r}."
            )
        self._method = method
        texts = {text for q in course.questions for text in _texts(*q.references, *q.answers)}
        lemmas = {text: words(text, course.language) for text in texts}
        # A token of no text's own keeps the vocabulary from being empty.
        self._counter = CountVectorizer(analyzer=list).fit([*lemmas.values(), [""]])
        self._tf_idf = TfidfTransformer().fit(self._counter.transform(lemmas.values()))
        answers, schemes = [], []
        for question in course.questions:
            rows = self._features(question, lemmas, encoder)
            answers.append(rows[: len(question.answers)])
            schemes.append(rows[len(question.answers) :])
            if progress:
                progress(len(question.answers))
        self._answers, self._schemes = np.vstack(answers), np.vstack(schemes)

    def suggest(self, course: CourseInput) -> list[list[ScorerOutput]]:
        return [settle(*each) for each in zip(course.questions, self.classify(course), strict=True)]

    def classify(self, course: CourseInput) -> list[list[ScorerOutput]]:
        """The paper's system alone, before the rules for blanks and equal answers."""
        marks = np.array([a.mark for question in course.questions for a in question.answers], float)
        marked = ~np.isnan(marks)
        credits = [*marks[marked], *(each.credit for q in course.questions for each in _scheme(q))]
        rows, classes = (
            np.vstack([self._answers[marked], self._schemes]),
            rounded(np.multiply(credits, 10), 1),
        )
        if len(classes) < FEWEST_MARKS:
            raise ScoringError(
                f"{self._method} has too few marks to train on: {len(classes)} of the {FEWEST_MARKS} needed."
            )
        if len(classes) > MOST_MARKS:
            sample = np.linspace(0, len(classes) - 1, MOST_MARKS).astype(int)
            rows, classes = rows[sample], classes[sample]
        if np.ptp(classes) == 0:
            raise ScoringError(f"{self._method} has too few different marks to train on: all are the same.")
        model = make_pipeline(StandardScaler(), SVC(kernel=SVM_KERNELS[self._method], degree=3))
        predicted = iter((model.fit(rows, classes).predict(self._answers) / 10).tolist())
        return [
            [
                ScorerOutput(each, self._method, mark=q.nearest_mark(each))
                for each in islice(predicted, len(q.answers))
            ]
            for q in course.questions
        ]

    def _features(
        self, question: QuestionInput, lemmas: dict[str, tuple[str, ...]], encoder: Any
    ) -> np.ndarray:
        """A row for each answer, then each entry of the scheme, against its nearest top reference."""
        top = max(reference.credit for reference in question.references)
        given = _texts(*question.answers, *_scheme(question))
        wanted = _texts(*(reference for reference in question.references if reference.credit == top))
        if not given:
            return np.zeros((0, 6 if encoder else 5))
        a, r = [lemmas[text] for text in given], [lemmas[text] for text in wanted]
        a_counts, r_counts = self._counter.transform(a), self._counter.transform(r)
        likeness = [
            overlap_ratio(a_counts, r_counts),
            cosine(a_counts, r_counts),
            cosine(self._tf_idf.transform(a_counts), self._tf_idf.transform(r_counts)),
        ]
        if encoder:
            vectors = encoder.encode([*given, *wanted])
            likeness.append(vectors[: len(given)] @ vectors[len(given) :].T)
        characters = length_difference([" ".join(text) for text in a], [" ".join(text) for text in r])
        features = np.stack([*likeness, characters, length_difference(a, r)], axis=-1)
        return features[np.arange(len(given)), np.sum(likeness, axis=0).argmax(axis=1)]


def overlap_ratio(answers: Any, references: Any) -> np.ndarray:
    """The share of each reference's words that each answer has, from sparse counts."""
    answers, references = answers.sign(), references.sign()
    return (answers @ references.T).toarray() / np.ravel(references.sum(axis=1)).clip(min=1)


def cosine(answers: Any, references: Any) -> np.ndarray:
    return (normalize(answers) @ normalize(references).T).toarray()


def length_difference(answers: Sequence[Sequence[str]], references: Sequence[Sequence[str]]) -> np.ndarray:
    return np.subtract.outer(list(map(len, answers)), list(map(len, references)))


def _texts(*written: AnswerInput | ReferenceInput) -> list[str]:
    return [unwrapped(each.text) for each in written]


def _scheme(question: QuestionInput) -> Sequence[ReferenceInput]:
    """References with partial credit make a marking scheme, whose entries join the training rows."""
    return question.references if any(each.credit < 1 for each in question.references) else ()
