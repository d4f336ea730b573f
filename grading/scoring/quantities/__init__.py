"""Numbers with their units, read as people write them. Answer keys and written answers both use it."""

from grading.scoring.quantities.digits import write_number
from grading.scoring.quantities.reading import Quantity, is_unit, read_quantity, values_in
from grading.scoring.quantities.units import is_known_unit

__all__ = ["Quantity", "is_known_unit", "is_unit", "read_quantity", "values_in", "write_number"]
