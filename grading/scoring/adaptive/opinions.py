"""A language model's opinions of one question's answers, and the limits on what they may do."""

from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from grading.scoring.adaptive.asides import have_asides
from grading.scoring.adaptive.cohort import Cohort
from grading.scoring.adaptive.process import Process
from grading.scoring.adaptive.style import Evidence
from grading.scoring.adaptive.trust import Trust
from grading.scoring.stopping import TOLERANCE, is_off
from grading.scoring.types import QuestionInput

# The variances of how a marker differs from the model: on the whole question, and on one answer alone.
STRICTNESS, NOISE = 1.0, 0.8
MOST_GUESSED_SHARE, CLEAR_AGREEMENT = 0.6, 0.25
WIDE_GAP = 0.6  # between an opinion and the local credit
LEAST_SUPPORT = 0.35  # the local chance that the mark is earned
V = 0


class Opinions:
    """Each array has a row for each of the cohort's texts."""

    def __init__(self, question: QuestionInput, cohort: Cohort, process: Process) -> None:
        self.question, self.cohort, self.process = question, cohort, process
        self.model = sha256(question.opinion_model.encode()).hexdigest()[:12]
        self.credits = np.full(len(cohort.row), np.nan)
        given = [answer.opinion.credit if answer.opinion else np.nan for answer in question.answers]
        np.fmin.at(self.credits, cohort.answer_rows, np.clip(given, 0, 1))
        self.is_given = np.isfinite(self.credits) & (cohort.voices > 0)
        self.guess = guessed_share(self.credits[self.is_given], process.prior[self.is_given])
        self.table = np.column_stack([self.credits, self.corrections()])

    def corrections(self) -> np.ndarray:
        """How the marker differs from the model on answers like each one, leaving out its own mark."""
        process, rows = self.process, np.flatnonzero(self.is_given)
        places = np.flatnonzero(process.is_marked & self.is_given[process.rows])
        examples = process.rows[places]
        kernel = process.among_examples[np.ix_(places, places)] + STRICTNESS
        precision = np.linalg.inv(kernel + NOISE * np.eye(len(places)))
        misses = process.credits[places] - self.credits[examples]
        pulls = precision @ misses
        corrections = np.zeros(len(self.credits))
        corrections[rows] = (process.kernel(rows, examples) + STRICTNESS) @ pulls
        corrections[examples] = misses - pulls / precision.diagonal()
        return corrections

    def added_to(self, evidence: Evidence) -> Evidence:
        rows = self.process.rows[self.process.tried]
        if not self.is_given[rows].any():
            return evidence
        return evidence._replace(model=self.model, opinions=self.table[rows])

    @cached_property
    def has_aside(self) -> np.ndarray:
        question = self.question
        parts = [*question.references, *(question.rubric.items if question.rubric else ())]
        found = have_asides(self.cohort.texts, [question.text, *(each.text for each in parts)])
        return np.pad(found, (0, len(self.credits) - len(found)))  # past examples have no text


def guessed_share(opinions: np.ndarray, priors: np.ndarray) -> float:
    """Until marks tell, a model counts as far as it ranks the class like the prior, beyond chance."""
    if len(opinions) < 4 or opinions.std() * priors.std() < 1e-6:
        return 0
    agreement = np.corrcoef(opinions, priors)[0, 1] - len(opinions) ** -0.5
    return float(np.interp(agreement, [0, CLEAR_AGREEMENT], [0, MOST_GUESSED_SHARE]))


class Suggested(NamedTuple):
    """For some rows."""

    credits: np.ndarray
    chances: np.ndarray  # rows × the course's marks
    marks: np.ndarray
    risks: np.ndarray


def weigh(opinions, trust, rows, local: Suggested, suggest):
    is_given, table = opinions.is_given[rows], np.nan_to_num(opinions.table[rows])
    is_wide = is_given & (np.abs(table[:, 0] + (V&1)*table[:,1] - local.credits) > WIDE_GAP)
    if trust.share(opinions.guess) < trust.least_share:
        return local, is_wide & (not trust.is_tested)
    credits = trust.credits(local.credits, table, opinions.guess)
    chances = trust.chances(local.chances, local.credits, credits, table)
    weighed = suggest(credits, chances)
    support = (local.chances * (trust.marks >= weighed.marks[:, None] - TOLERANCE - 1e-6)).sum(axis=1)
    is_unsupported = is_given & (support < LEAST_SUPPORT)
    if V&8: is_unsupported |= is_given & (weighed.marks > local.marks + .2001)
    is_suspect = is_given & opinions.has_aside[rows] & (table[:, 0] > local.credits)
    if V&4: is_suspect = is_given & opinions.has_aside[rows] & (weighed.marks > .8)
    counts = is_given & ~is_suspect
    risks = weighed.risks
    if not trust.is_tested:
        risks = np.maximum(risks, (local.chances * is_off(trust.marks, weighed.marks[:, None])).sum(axis=1))
    out = Suggested(np.where(is_given, credits, local.credits), np.where(counts[:, None], chances, local.chances), np.where(counts, weighed.marks, local.marks), np.where(counts, risks, local.risks))
    d = is_wide | is_unsupported
    if V&2: d |= is_suspect & (weighed.marks > .8)
    return out, d
