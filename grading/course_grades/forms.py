from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from courses.models import Category
from courses.pages.editing import EditForm
from courses.pages.fields import PointsField
from grading.course_grades.scheme import Scheme

MOST_CATEGORIES = 30
NEW = "new"
CATEGORY_FIELDS = ("name", "weight", "drop_lowest")


class SchemeForm(EditForm, forms.Form):
    """Every category, a row for one more, and each assignment's category."""

    def __init__(self, scheme: Scheme, data: QueryDict | None) -> None:
        super().__init__(data)
        # What was added since this page was loaded is not in its data, and is left alone.
        self.categories = [each for each in scheme.categories if not data or f"name-{each.pk}" in data]
        self.assignments = [each for each in scheme.assignments if not data or f"category-{each.pk}" in data]
        self.has_room = len(scheme.categories) < MOST_CATEGORIES
        for category in self.categories:
            self._add_row(str(category.pk), category)
            self.fields[f"remove-{category.pk}"] = forms.BooleanField(label=_("Remove"), required=False)
        if self.has_room:
            self._add_row(NEW, Category())
        choices = [("", _("No category")), *((str(each.pk), each.name) for each in scheme.categories)]
        if self.has_room:
            choices.append((NEW, _("The new category")))
        for each in self.assignments:
            self.fields[f"category-{each.pk}"] = forms.ChoiceField(
                label=each.title,
                label_suffix="",
                choices=choices,
                required=False,
                initial=str(each.category_id or ""),
            )

    def _add_row(self, key: str, category: Category) -> None:
        is_stored = category.pk is not None
        self.fields[f"name-{key}"] = forms.CharField(
            label=_("Name"), max_length=100, required=is_stored, initial=category.name
        )
        self.fields[f"weight-{key}"] = PointsField(
            label=_("Weight, in per cent"),
            min_value=0,
            max_value=100,
            required=is_stored,
            initial=category.weight if is_stored else None,
        )
        self.fields[f"drop_lowest-{key}"] = forms.IntegerField(
            label=_("Lowest results to drop"),
            min_value=0,
            max_value=100,
            required=False,
            initial=category.drop_lowest,
        )

    def clean(self) -> None:
        if self.errors or not self.has_room:
            return
        name, weight, drop_lowest = (self.cleaned_data[f"{field}-{NEW}"] for field in CATEGORY_FIELDS)
        if name or weight is not None or drop_lowest or NEW in self.placings().values():
            if not name:
                self.add_error(f"name-{NEW}", _("Give the new category a name."))
            if weight is None:
                self.add_error(f"weight-{NEW}", _("Give the new category a weight."))

    def category_rows(self) -> Iterator[list[forms.BoundField]]:
        for each in self.categories:
            yield [self[f"{field}-{each.pk}"] for field in (*CATEGORY_FIELDS, "remove")]

    def new_row(self) -> list[forms.BoundField]:
        return [self[f"{field}-{NEW}"] for field in CATEGORY_FIELDS if self.has_room]

    def assignment_fields(self) -> list[forms.BoundField]:
        return [self[f"category-{each.pk}"] for each in self.assignments]

    def values_of(self, key: int | str) -> dict[str, Any]:
        values = {field: self.cleaned_data.get(f"{field}-{key}") for field in CATEGORY_FIELDS}
        return values | {"drop_lowest": values["drop_lowest"] or 0}

    def removed(self) -> list[int]:
        return [each.pk for each in self.categories if self.cleaned_data[f"remove-{each.pk}"]]

    def placings(self) -> dict[int, str]:
        """By assignment: the id of its category, NEW, or "" for none."""
        return {each.pk: self.cleaned_data[f"category-{each.pk}"] for each in self.assignments}
