"""From a question's features and marks to its suggestions. Nothing is encoded."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from grading.scoring.adaptive.cohort import Cohort
from grading.scoring.adaptive.intervals import Intervals
from grading.scoring.adaptive.order import review_order
from grading.scoring.adaptive.prior import Estimate, Prior
from grading.scoring.adaptive.process import Process
from grading.scoring.adaptive.style import Evidence, Style
from grading.scoring.adaptive.vectors import one_thread
from grading.scoring.exact import known_credits, settle
from grading.scoring.flags import decide
from grading.scoring.groups import group
from grading.scoring.types import Question, Suggestion

METHOD = "adaptive"


@dataclass(frozen=True, slots=True)
class Refreshed:
    suggestions: list[Suggestion]  # one for each answer
    unaided: list[float]  # each answer's credit as suggested without its own mark or its group's
    summary: str | None  # what this question's marks teach the others; None while they teach nothing


def refresh(
    question: Question, features: Mapping[str, bytes], others: Iterable[str | None], prior: Prior
) -> Refreshed:
    """`features` holds one for each of `texts_to_read`, and `others` the other questions' summaries."""
    if not question.answers:
        return Refreshed([], [], None)
    with one_thread():
        cohort = Cohort(question, features)
        marking = Marking(question, cohort, prior.estimate(cohort))
        summary = marking.summary(prior)
        style, intervals = learn([summary, *others], prior)
        suggestions, unaided = marking.suggest(style, intervals)
    return Refreshed(suggestions, unaided, summary)


def learn(summaries: Iterable[str | None], prior: Prior) -> tuple[Style, Intervals]:
    """What the course's marks say. A summary made under another prior says nothing."""
    valid = sorted(each for each in summaries if each and each.startswith(prior.digest))
    style = Style([Evidence.from_text(each) for each in valid], len(prior.signals))
    return style, Intervals(style, style.trials)


class Marking:
    """A question with its marks so far."""

    def __init__(self, question: Question, cohort: Cohort, estimate: Estimate) -> None:
        self.question, self.cohort = question, cohort
        known = known_credits(question, cohort.answer_keys)
        self.known = np.full(len(cohort.row), np.nan)
        for key in known.keys() & cohort.row.keys():
            self.known[cohort.row[key]] = known[key].credit
        self.is_marked = np.array([answer.mark is not None for answer in question.answers])
        has_mark = np.zeros(len(self.known), bool)
        has_mark[cohort.answer_rows[self.is_marked]] = True
        self.marks = [
            credit if given else None for credit, given in zip(self.known.tolist(), has_mark, strict=True)
        ]
        self.groups = group(cohort.features.vectors, cohort.features.findings, self.marks)

        # A group may have been marked at one stroke, so its marks are one example: that of its first row.
        firsts: dict[int, int] = {}
        self.speakers = np.arange(len(has_mark))
        for row in np.flatnonzero(has_mark).tolist():
            self.speakers[row] = firsts.setdefault(self.groups[row], row)
        examples = np.unique(self.speakers[np.isfinite(self.known) & (cohort.voices > 0)])
        self.process = Process(cohort, estimate, examples, self.known, has_mark)

    def summary(self, prior: Prior) -> str | None:
        evidence = self.process.evidence()
        return evidence.to_text(prior.digest) if evidence else None

    def suggest(self, style: Style, intervals: Intervals) -> tuple[list[Suggestion], list[float]]:
        """Each answer's suggestion, and its unaided credit."""
        cohort, features = self.cohort, self.cohort.features
        predicted = self.process.predict(style)
        credits = predicted.credits[self.speakers].clip(0, 1).tolist()
        if not cohort.best_credit:  # how well the other questions are scored says nothing of this one
            intervals = Intervals(style, self.process.trials[self.process.is_marked])
        low, high = (each.tolist() for each in intervals.around(predicted))
        flags = decide(features.findings, self.marks, credits, self.question.muted_flags)
        has_references = bool(self.question.references)
        sts, cosine = (
            features.facts[name].tolist() if has_references else [None] * len(credits)
            for name in ("sts", "cosine")
        )
        numbers: dict[int, int] = {}
        rows = cohort.answer_rows.tolist()
        suggestions = [
            Suggestion(
                credits[row],
                METHOD,
                low[row],
                high[row],
                sts[row],
                cosine[row],
                flags[row],
                numbers.setdefault(self.groups[row], len(numbers) + 1),
                rank,
            )
            for row, rank in zip(rows, self.ranks(style, predicted.credits), strict=True)
        ]
        given = known_credits(replace(self.question, answers=()), ())
        unaided = [
            given[key].credit if key in given else credits[row]
            for key, row in zip(cohort.answer_keys, rows, strict=True)
        ]
        return settle(self.question, suggestions, cohort.answer_keys), unaided

    def ranks(self, style: Style, predicted: np.ndarray) -> Sequence[int]:
        """One of each unknown answer, then the answers equal to those or of known credit, then the marked."""
        rows = self.cohort.answer_rows
        counts = np.bincount(rows, minlength=len(predicted))
        order = review_order(self.process, style, np.flatnonzero(np.isnan(self.known)), predicted, counts)
        places = np.full(len(predicted), len(order))
        places[order] = np.arange(len(order))
        is_repeat = np.isfinite(self.known[rows])
        is_repeat[np.setdiff1d(np.arange(len(rows)), np.unique(rows, return_index=True)[1])] = True
        is_blank = self.cohort.voices[rows] == 0
        return (np.lexsort((rows, places[rows], is_repeat, is_blank, self.is_marked)).argsort() + 1).tolist()
