"""Points are decimals with two places, rounded here and nowhere else."""

from decimal import ROUND_HALF_UP, Decimal

CENT = Decimal("0.01")
MAX_POINTS = Decimal(1000)


def round_points(points: Decimal, step: Decimal = CENT) -> Decimal:
    return ((points / step).to_integral_value(ROUND_HALF_UP) * step).quantize(CENT)
