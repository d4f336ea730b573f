"""The chance of a tick before anyone has ticked: a logistic regression, the same for every item."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np

from grading.scoring.encoder.store import read_manifest
from grading.scoring.types import ScoringError

TICK_PRIOR = "tick-prior.json"
SHIPPED = Path(__file__).with_name(TICK_PRIOR)
SHIPPED_FOR_ANY_ENCODER = Path(__file__).with_name("tick-prior-any-encoder.json")

SIGNALS_WITHOUT_ENCODER = ("grams", "all_grams", "grams_lead", "all_grams_lead", "answer_lead", "need")
RIDGE = 0.025  # for each verdict
FEWEST_VERDICTS = 200

Signals = Mapping[str, np.ndarray]


@dataclass(frozen=True)
class TickPrior:
    encoder_weights: str | None  # their SHA-256; None if it uses no signal that depends on the encoder
    fitted_on: list[str]
    intercept: float
    signals: dict[str, float]

    def log_odds(self, signals: Signals) -> np.ndarray:
        weighted = [weight * signals[name] for name, weight in self.signals.items()]
        return self.intercept + np.sum(weighted, axis=0)

    def to_json(self) -> str:
        return json.dumps(asdict(self), indent=2) + "\n"

    @classmethod
    def from_file(cls, path: Path) -> Self:
        try:
            return cls(**json.loads(path.read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise ScoringError(f"{path} is damaged. Delete it, or run fit_prior --ticks again.") from error


def load_tick_prior(encoder_folder: Path) -> TickPrior:
    """The one in a prepared encoder's folder, or else the shipped one that suits that encoder."""
    if (encoder_folder / TICK_PRIOR).is_file():
        return TickPrior.from_file(encoder_folder / TICK_PRIOR)
    shipped = TickPrior.from_file(SHIPPED)
    if shipped.encoder_weights == read_manifest(encoder_folder)["weights"]:
        return shipped
    return tick_prior_for_any_encoder()


def tick_prior_for_any_encoder() -> TickPrior:
    return TickPrior.from_file(SHIPPED_FOR_ANY_ENCODER)


def fit_tick_prior(
    questions: Sequence[tuple[Signals, np.ndarray]], names: Sequence[str], encoder_folder: Path | None
) -> TickPrior:
    """From each question's signals and verdicts, for the encoder that read them or, given None, for any."""
    ticks = np.concatenate([[], *(verdicts[np.isfinite(verdicts)] for _, verdicts in questions)])
    if len(ticks) < FEWEST_VERDICTS or len(set(ticks)) < 2:
        raise ScoringError(
            f"A prior for ticks needs at least {FEWEST_VERDICTS} decisions on items that add points, "
            "some ticked and some not."
        )
    used = [name for name in questions[0][0] if encoder_folder or name in SIGNALS_WITHOUT_ENCODER]
    table = np.concatenate(
        [np.stack([own[name][np.isfinite(verdicts)] for name in used], 1) for own, verdicts in questions]
    )
    mean, spread = table.mean(axis=0), table.std(axis=0).clip(min=0.01)
    *fitted, intercept = logistic_regression(np.c_[(table - mean) / spread, np.ones(len(table))], ticks)
    weights = fitted / spread
    return TickPrior(
        read_manifest(encoder_folder)["weights"] if encoder_folder else None,
        list(names),
        round(float(intercept - weights @ mean), 4),
        dict(zip(used, weights.round(4).tolist(), strict=True)),
    )


def logistic_regression(table: np.ndarray, ticks: np.ndarray) -> np.ndarray:
    """By Newton's method."""
    weights, ridge = np.zeros(table.shape[1]), RIDGE * len(ticks)
    for _ in range(10):
        chances = chance_of(table @ weights)
        curvature = (table.T * chances * (1 - chances)) @ table + ridge * np.eye(len(weights))
        weights += np.linalg.solve(curvature, table.T @ (ticks - chances) - ridge * weights)
    return weights


def chance_of(log_odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(log_odds / 2)) / 2
