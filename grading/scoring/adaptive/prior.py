"""The first layer: what a mark usually is, given the signals, before anyone has marked."""

import hashlib
import json
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from grading.scoring.adaptive.cohort import Cohort, Columns
from grading.scoring.encoder.store import read_manifest
from grading.scoring.ticks.prior import TickPrior, load_tick_prior, tick_prior_for_any_encoder
from grading.scoring.types import ScoringError

PRIOR = "prior.json"
SHIPPED = Path(__file__).with_name(PRIOR)
SHIPPED_FOR_ANY_ENCODER = Path(__file__).with_name("prior-any-encoder.json")

LEVEL = 0.65  # the credit of an average answer, until marks say how strict the instructor is
HALF_A_CLASS = 4  # with this many other texts, the two sets of weights count alike
MOST_FROM_AGREEMENT = 0.35  # the most that a class can add to an answer's credit


class Weight(NamedTuple):
    mean: float
    spread: float
    alone: float  # the credit that one spread is worth, for an answer seen by itself
    in_class: float  # and for one seen among many


class Estimate(NamedTuple):
    credits: np.ndarray  # for each row; they may stray outside 0 to 1
    signals: np.ndarray  # rows × the prior's signals, in spreads from the mean


@dataclass(frozen=True)
class Prior:
    encoder: str | None  # None if it uses no signal that depends on the encoder
    encoder_weights: str | None  # their SHA-256, which is the same wherever a model came from
    fitted_on: list[str]
    signals: dict[str, Weight]
    # It is fitted apart, and has a file of its own.
    ticks: TickPrior = field(default_factory=tick_prior_for_any_encoder, compare=False)

    def estimate(self, cohort: Cohort) -> Estimate:
        own, facts = cohort.own_signals(), cohort.features.facts
        alone = self.alone(own, len(cohort.voices))
        signals = self.standardised(own | cohort.class_signals(own, alone), len(alone))
        in_class = LEVEL + signals @ [each.in_class for each in self.signals.values()]
        others = max(0, cohort.voices.sum() - 2)
        trust = others / (others + HALF_A_CLASS)
        if own:  # however many agree on something beside the point, that earns nothing
            in_class = np.minimum(in_class, alone + MOST_FROM_AGREEMENT * relevance(own))
            alone *= relevance(own)
        credits = (trust * in_class + (1 - trust) * alone) * (cohort.best_credit or 1)
        signals *= [1 if name in own else trust for name in self.signals]
        return Estimate((credits + facts["pull"] * (facts["pulled_to"] - credits)).clip(-0.1, 1.1), signals)

    def alone(self, own: Columns, rows: int) -> np.ndarray:
        return LEVEL + self.standardised(own, rows) @ [each.alone for each in self.signals.values()]

    def standardised(self, columns: Columns, rows: int) -> np.ndarray:
        """A signal that is missing counts as average, and none counts for more than three spreads."""
        table = np.zeros((rows, len(self.signals)))
        for at, (name, weight) in enumerate(self.signals.items()):
            if name in columns:
                table[:, at] = (columns[name] - weight.mean) / weight.spread
        return table.clip(-3, 3)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.to_json().encode()).hexdigest()[:12]

    def to_json(self) -> str:
        about = {
            "encoder": self.encoder,
            "encoder_weights": self.encoder_weights,
            "fitted_on": self.fitted_on,
        }
        head = "".join(f'  "{name}": {json.dumps(value)},\n' for name, value in about.items())
        lines = ",\n".join(
            f'    "{name}": {json.dumps(each._asdict())}' for name, each in self.signals.items()
        )
        return f'{{\n{head}  "signals": {{\n{lines}\n  }}\n}}\n'

    @classmethod
    def from_file(cls, path: Path) -> Self:
        try:
            fields = json.loads(path.read_bytes())
            signals = {name: Weight(**each) for name, each in fields["signals"].items()}
            return cls(**fields | {"signals": signals})
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise ScoringError(f"{path} is damaged. Delete it, or run fit_prior again.") from error


def relevance(own: Columns) -> np.ndarray:
    """0 for an answer that has nothing to do with the reference, where a straight line leaves some."""
    return np.interp(np.maximum(own["gist"], own["new_gram_recall"] ** 2), [0, 0.3], [0, 1])


def load_prior(encoder_folder: Path) -> Prior:
    return replace(_whole_answer_prior(encoder_folder), ticks=load_tick_prior(encoder_folder))


def _whole_answer_prior(encoder_folder: Path) -> Prior:
    """The prior in a prepared encoder's folder, or else the shipped one that suits that encoder."""
    if (encoder_folder / PRIOR).is_file():
        return Prior.from_file(encoder_folder / PRIOR)
    shipped = Prior.from_file(SHIPPED)
    if shipped.encoder_weights == read_manifest(encoder_folder)["weights"]:
        return shipped
    return Prior.from_file(SHIPPED_FOR_ANY_ENCODER)
