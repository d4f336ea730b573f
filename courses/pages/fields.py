from decimal import Decimal
from typing import Any

from django import forms

from courses.points import round_points


class PointsField(forms.DecimalField):
    """Takes "1.5" and "1,5" in any language, and shows the reader's own decimal mark."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off", "size": 6})

    def __init__(self, max_digits: int = 6, **options: Any) -> None:
        super().__init__(max_digits=max_digits, decimal_places=2, localize=True, **options)

    def prepare_value(self, value: Any) -> Any:
        """2, not 2.00; 100, not 1E+2."""
        return round_points(value).normalize() + 0 if isinstance(value, Decimal) else value

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.replace(",", ".") if isinstance(value, str) else value)


class TextField(forms.CharField):
    """Browsers send a line end as two characters, which would count double and make any text look edited."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")
