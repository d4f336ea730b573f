"""How well suggestions agree with marks. A figure that is undefined is None, never NaN."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

Values = Sequence[float] | np.ndarray


@dataclass(frozen=True, slots=True)
class Agreement:
    count: int
    pearson: float | None
    mae: float | None
    rmse: float | None
    bias: float | None
    kappa: float | None
    accuracy: float | None


def agreement(suggested: Values, marks: Values, step: float | np.ndarray = 1.0) -> Agreement:
    """Every figure at once. Kappa and accuracy compare values rounded to `step`; the rest are unrounded."""
    return Agreement(
        count=len(marks),
        pearson=pearson(suggested, marks),
        mae=mae(suggested, marks),
        rmse=rmse(suggested, marks),
        bias=bias(suggested, marks),
        kappa=quadratic_weighted_kappa(suggested, marks, step),
        accuracy=exact_accuracy(suggested, marks, step),
    )


def pearson(suggested: Values, marks: Values) -> float | None:
    x, y = np.asarray(suggested, float), np.asarray(marks, float)
    return float(np.corrcoef(x, y)[0, 1]) if _varies(x) and _varies(y) else None


def mae(suggested: Values, marks: Values) -> float | None:
    return _mean(np.abs(_errors(suggested, marks)))


def rmse(suggested: Values, marks: Values) -> float | None:
    square = _mean(_errors(suggested, marks) ** 2)
    return None if square is None else square**0.5


def bias(suggested: Values, marks: Values) -> float | None:
    """Positive where the suggestions are more generous than the marks."""
    return _mean(_errors(suggested, marks))


def quadratic_weighted_kappa(
    suggested: Values, marks: Values, step: float | np.ndarray = 1.0
) -> float | None:
    x, y = rounded(suggested, step), rounded(marks, step)
    if not _varies(np.concatenate([x, y])):
        return None
    # The mean squared difference over all pairings, which spares the table of counts.
    by_chance = x.var() + y.var() + (x.mean() - y.mean()) ** 2
    return float(1 - np.mean((x - y) ** 2) / by_chance)


def exact_accuracy(suggested: Values, marks: Values, step: float | np.ndarray = 1.0) -> float | None:
    return _mean(rounded(suggested, step) == rounded(marks, step))


def rounded(values: Values, step: float | np.ndarray) -> np.ndarray:
    """To the nearest step, halves upwards even where floating point leaves them just short."""
    return np.floor(np.asarray(values, float) / step + 0.5 + 1e-9) * step


def _errors(suggested: Values, marks: Values) -> np.ndarray:
    return np.asarray(suggested, float) - np.asarray(marks, float)


def _mean(values: np.ndarray) -> float | None:
    return float(values.mean()) if len(values) else None


def _varies(values: np.ndarray) -> bool:
    return len(values) > 1 and bool(np.ptp(values) > 1e-9)
