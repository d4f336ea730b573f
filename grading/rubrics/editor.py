"""The form that holds a whole rubric."""

import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import count
from typing import Any

from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from courses.formats.rubric_cells import MOST_ITEMS
from courses.models import Question
from courses.models.assignments import MAX_TEXT
from courses.pages.editing import EditForm
from courses.pages.fields import TextField
from courses.templatetags.pages import points as in_points
from grading.models import QuestionRubric, RubricGroup, RubricItem
from grading.opinions.actions import drafted_items
from grading.rubrics.actions import check_room
from grading.rubrics.editing import RubricEdit
from grading.rubrics.forms import GroupRow, ItemRowForm
from grading.scoring.rubric.draft import draft_rubric, even_rubric
from grading.scoring.rubric.items import Rubric

KEY = re.compile(r"(new)?[0-9]{1,15}")  # of a row: its id if it is stored
FIRST_ROWS = 3  # the empty rows of a rubric with no item


class RubricEditor(EditForm, forms.Form):
    notes = TextField(
        label=_("Notes for markers"),
        help_text=_("Markers see these beside each answer. Students never do."),
        required=False,
        max_length=MAX_TEXT,
        widget=forms.Textarea({"rows": 2}),
    )
    is_hidden = forms.BooleanField(
        label=_("Hide the rubric from students"),
        help_text=_("For a question that you will use again."),
        required=False,
    )
    loaded_order = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, question: Question, data: QueryDict | None = None) -> None:
        self.question, self.rubric = question, QuestionRubric.of(question)
        items = {str(pk): item for pk, item in self.rubric.items.items()}
        groups = {str(item.group_id): item.group for item in items.values() if item.group}
        self.stored_order = [key for key, item in items.items() if not item.is_retired]
        initial = {"notes": self.rubric.notes, "is_hidden": self.rubric.is_hidden}
        super().__init__(data, initial=initial | {"loaded_order": " ".join(self.stored_order)})
        self.groups = self._rows(GroupRow, "group", groups, data)
        self.items = self._rows(ItemRowForm, "item", items, data)
        self._add_empty_rows(self.groups, GroupRow, 1)
        self._add_empty_rows(self.items, ItemRowForm, 1 if self.rubric or data else FIRST_ROWS)
        choices = [("", "–"), *((row.key, row.typed("name") or gettext("New group")) for row in self.groups)]
        for row in self.items:
            row.fields["group"].choices = choices

    def _rows(self, kind: Any, name: str, stored: dict[str, Any], data: QueryDict | None) -> list[Any]:
        """Those that were sent, then any that were stored since the page was loaded."""
        sent = list(dict.fromkeys(data.getlist(name))) if data else []
        if len(sent) > len(stored) + 2 * MOST_ITEMS or not all(map(KEY.fullmatch, sent)):
            raise BadRequest("These rows are not from a rubric's page.")
        rows = [kind(self.question, key, stored.get(key), data) for key in sent]
        return rows + [kind(self.question, key, row) for key, row in stored.items() if key not in sent]

    def _add_empty_rows(self, rows: list[Any], kind: Any, wanted: int) -> None:
        while sum(row.is_empty for row in rows) < wanted:
            rows.append(kind(self.question, _new_key(row.key for row in rows), None))

    @property
    def live_rows(self) -> list[ItemRowForm]:
        return [row for row in self.items if not row.was_retired]

    @property
    def retired_rows(self) -> list[ItemRowForm]:
        return [row for row in self.items if row.was_retired]

    def clean(self) -> None:
        rows = [row for row in [*self.items, *self.groups] if row.is_bound]
        if all(row.is_valid() for row in rows):
            self._check_groups()
            check_room(sum(not row.value("is_retired") for row in self.items if not row.is_empty))
        if any(row.errors for row in rows):
            raise forms.ValidationError(gettext("Correct the boxes that show an error."))

    def _check_groups(self) -> None:
        used, names = {row.value("group") for row in self.items if not row.is_empty}, set()
        for row in sorted(self.groups, key=lambda row: row.is_bound):
            name = row.value("name")
            if row.key not in used:
                if not row.stored and not row.is_empty:
                    row.add_error("name", gettext("Choose this group for at least one item."))
                continue
            if row.is_bound and not name:
                row.add_error("name", gettext("Give the group a name."))
            elif row.is_bound and name in names:
                row.add_error("name", gettext("Another group has this name."))
            names.add(name)

    def edit(self) -> RubricEdit:
        new_ids, groups, items = count(-1, -1), {}, []
        for group in self.groups:
            pk = group.stored.pk if group.stored else next(new_ids)
            groups[group.key] = RubricGroup(pk, name=group.value("name"), cap=group.value("cap"))
        for row in self._in_order():
            fields = {name: row.value(name) for name in ("text", "points", "is_retired")}
            pk = row.stored.pk if row.stored else next(new_ids)
            items.append(RubricItem(pk, group=groups.get(row.value("group")), **fields))
        after = QuestionRubric(self.question.pk, self.question.points, items)
        return RubricEdit(self.rubric, after, self.cleaned_data["notes"], self.cleaned_data["is_hidden"])

    def _in_order(self) -> list[ItemRowForm]:
        """A page on which nothing was moved keeps the order that is stored now."""
        rows = [row for row in self.items if not row.is_empty]
        loaded = self.cleaned_data["loaded_order"].split()
        if [row.key for row in rows[: len(loaded)]] != loaded:
            return rows
        places = {key: place for place, key in enumerate(self.stored_order)}
        return sorted(rows, key=lambda row: places.get(row.key, len(places)))


def with_item_moved(data: QueryDict, key: str, by: int) -> QueryDict:
    data, keys = data.copy(), data.getlist("item")
    if key in keys:
        place = keys.index(key)
        keys.insert(max(place + by, 0), keys.pop(place))
        data.setlist("item", keys)
    return data


def with_draft(data: QueryDict, question: Question) -> QueryDict:
    """The form as it was sent, with an item for each statement of the best reference answer."""
    reference = question.references.filter(percent__gt=0).order_by("-percent", "pk").first()
    drafted = draft_rubric(reference.text if reference else "", question.points, question.step_size)
    return _with_items(data, drafted)


def with_model_draft(data: QueryDict, question: Question) -> QueryDict:
    return _with_items(data, even_rubric(drafted_items(question), question.points, question.step_size))


def _with_items(data: QueryDict, drafted: Rubric[Decimal]) -> QueryDict:
    data, sent = data.copy(), data.getlist("item")
    kept = [key for key in sent if key.isdigit() or data.get(f"item-{key}-text")]
    added: list[str] = []
    for item in drafted.items[:MOST_ITEMS]:
        key = _new_key([*sent, *added])
        data[f"item-{key}-text"], data[f"item-{key}-points"] = item.text, in_points(item.points)
        added.append(key)
    data.setlist("item", kept + added)
    return data


def _new_key(taken: Iterable[str]) -> str:
    numbers = [int(key[3:]) for key in taken if key.startswith("new") and KEY.fullmatch(key)]
    return f"new{max(numbers, default=0) + 1}"
