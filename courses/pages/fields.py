from typing import Any

from django import forms


class PointsField(forms.DecimalField):
    """Takes "1.5" and "1,5" in any language, and shows the reader's own decimal mark."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off", "size": 6})

    def __init__(self, max_digits: int | None = 6, decimal_places: int | None = 2, **options: Any) -> None:
        super().__init__(max_digits=max_digits, decimal_places=decimal_places, localize=True, **options)

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.replace(",", ".") if isinstance(value, str) else value)


class TextField(forms.CharField):
    """Browsers send a line end as two characters, which would count double and make any text look edited."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")
