"""A language model's opinions of one question's answers."""

from hashlib import sha256

import numpy as np

from grading.scoring.adaptive.cohort import Cohort
from grading.scoring.adaptive.process import Process
from grading.scoring.adaptive.style import Evidence
from grading.scoring.types import OpinionInput, QuestionInput

# The variances of how a marker differs from the model: on the whole question, and on one answer alone.
STRICTNESS, NOISE = 0.3, 0.8
NEAR_OPINION = 0.4  # the marker differs in the same way on opinions that are about this close
MOST_GUESSED_SHARE, CLEAR_AGREEMENT = 0.7, 0.25


class Opinions:
    """Each array has a row for each of the cohort's texts."""

    def __init__(self, question: QuestionInput, cohort: Cohort, process: Process) -> None:
        self.question, self.cohort, self.process = question, cohort, process
        self.model = sha256(question.opinion_model.encode(errors="replace")).hexdigest()[:12]
        self.by_row: dict[int, OpinionInput] = {}
        for row, answer in zip(cohort.answer_rows.tolist(), question.answers, strict=True):
            if answer.opinion and cohort.voices[row]:  # of equal answers, the lowest counts
                self.by_row[row] = min(self.by_row.get(row, answer.opinion), answer.opinion, key=order_of)
        self.credits = np.full(len(cohort.row), np.nan)
        self.credits[[*self.by_row]] = np.clip([each.credit for each in self.by_row.values()], 0, 1)
        self.is_given = np.isfinite(self.credits)
        self.guess = guessed_share(self.credits[self.is_given], process.prior[self.is_given])
        self.table = np.column_stack([self.credits, self.corrections()])

    def corrections(self) -> np.ndarray:
        """How the marker differs from the model on answers like each one, leaving out its own mark."""
        process, rows = self.process, np.flatnonzero(self.is_given)
        places = np.flatnonzero(process.is_marked & self.is_given[process.rows])
        examples = process.rows[places]
        kernel = process.among_examples[np.ix_(places, places)] + self.kernel(examples, examples)
        precision = np.linalg.inv(kernel + NOISE * np.eye(len(places)))
        misses = process.credits[places] - self.credits[examples]
        pulls = precision @ misses
        corrections = np.zeros(len(self.credits))
        corrections[rows] = (process.kernel(rows, examples) + self.kernel(rows, examples)) @ pulls
        corrections[examples] = misses - pulls / precision.diagonal()
        return corrections

    def kernel(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """Each question has its own scale: the model's 70% may be half marks in one, and full in the next."""
        gaps = (self.credits[rows, None] - self.credits[columns]) / NEAR_OPINION
        return STRICTNESS + np.exp(-(gaps**2))

    def added_to(self, evidence: Evidence) -> Evidence:
        rows = self.process.rows[self.process.tried]
        if not self.is_given[rows].any():
            return evidence
        return evidence._replace(model=self.model, opinions=self.table[rows])

    def votes(self) -> np.ndarray:
        """Rows × the rubric's items: 1 for the model's tick, -1 for none, and 0 where it was not asked."""
        items = self.question.rubric.items if self.question.rubric else ()
        votes = np.zeros((len(self.credits), len(items)))
        for row, opinion in self.by_row.items():
            if opinion.ticked is not None:
                votes[row] = [1 if item.id in opinion.ticked else -1 for item in items]
        return votes * [item.points != 0 for item in items]  # it is never asked about a mere comment


def order_of(opinion: OpinionInput) -> tuple[float, list[int]]:
    return opinion.credit, sorted(opinion.ticked or ())


def guessed_share(opinions: np.ndarray, priors: np.ndarray) -> float:
    """Until marks tell, a model counts as far as it ranks the class like the prior, beyond chance."""
    if len(opinions) < 4 or opinions.std() * priors.std() < 1e-6:
        return 0
    agreement = np.corrcoef(opinions, priors)[0, 1] - len(opinions) ** -0.5
    return float(np.interp(agreement, [0, CLEAR_AGREEMENT], [0, MOST_GUESSED_SHARE]))
