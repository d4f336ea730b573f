"""A form for each kind of answer key: its settings, and a row for each option, value or accepted answer."""

import hashlib
from decimal import Decimal
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from courses.pages.fields import PointsField
from grading.scoring.keys import (
    Accepted,
    ChoiceKey,
    ExactKey,
    InvalidKey,
    Key,
    NumberKey,
    Option,
    Value,
    even_credits,
    new_option_id,
    shown_number,
    typed_value,
)
from grading.scoring.keys.key import LONGEST_ROW, MOST_ROWS

Fields = dict[str, Any]

CREDIT = _("Credit (%)")


def in_words(error: InvalidKey) -> str:
    return gettext(error.template) % error.params


def _percent(credit: float) -> Decimal:
    return Decimal(f"{100 * credit:.2f}")


def _credit(percent: Decimal | None, default: float = 1) -> float:
    return default if percent is None else float(percent / 100)


def _one_line(text: str) -> str:
    """An imported text may have several lines, which a browser would join with no space."""
    return " ".join(text.strip().splitlines())


def _text_field(label: Any, **attributes: str) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off"} | attributes)
    return forms.CharField(label=label, required=False, max_length=LONGEST_ROW, widget=widget)


def _percent_field(label: Any = CREDIT, least: int = 0) -> PointsField:
    field = PointsField(label=label, required=False, min_value=least, max_value=100)
    if least < 0:
        del field.widget.attrs["inputmode"]  # a phone's number pad has no minus
    else:
        field.widget.attrs["placeholder"] = "100"
    return field


class KeyForm(forms.Form):
    """A row whose `text` is empty is left out."""

    prefix = "key"
    row_class: ClassVar[type[forms.Form]]
    first_rows = 1  # of a new key

    def __init__(
        self, data: QueryDict | None, start: Any, language: str, rows: list[Fields] | None = None
    ) -> None:
        """It starts from the key `start`, or else from `rows`."""
        self.start, self.language = start, language
        settings, rows = self.fields_of(start) if start else ({}, rows or [])
        extra = 1 if start else 0 if rows else self.first_rows
        is_adding = data is not None and "add_row" in data
        if data is not None and is_adding:
            data = data.copy()
            count = sum(name.startswith("rows-") and name.endswith("-text") for name in data)
            data["rows-TOTAL_FORMS"] = str(count + 1)
        super().__init__(data, initial=settings)
        formset = forms.formset_factory(
            self.row_class, extra=extra, max_num=MOST_ROWS, absolute_max=MOST_ROWS + 1
        )
        self.rows = formset(data, initial=None if self.is_bound else rows, prefix="rows")
        if is_adding and self.rows.forms:
            self.rows.forms[-1].fields["text"].widget.attrs["autofocus"] = True

    def fields_of(self, key: Any) -> tuple[Fields, list[Fields]]:
        """The settings and the rows that show this key."""
        raise NotImplementedError

    def make_key(self, rows: list[Fields]) -> Key:
        raise NotImplementedError

    def digest(self, key: Key | None) -> str:
        """The same for keys that this form shows alike."""
        settings, rows = self.fields_of(key) if key else ({}, [])
        shown = [settings, *(row | {"id": ""} for row in rows)]  # a new option gets another id each time
        return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]

    def typed_key(self) -> Key | None:
        """None if the form has errors, which it then shows."""
        if not (self.is_valid() and self.rows.is_valid()):
            return None
        filled = [row for row in self.rows if row.cleaned_data.get("text")]
        try:
            return self.make_key([row.cleaned_data for row in filled])
        except InvalidKey as error:
            at_fault = self if error.row is None else filled[error.row]
            at_fault.add_error(None, in_words(error))
            return None


class OptionRow(forms.Form):
    id = forms.CharField(required=False, widget=forms.HiddenInput)
    is_right = forms.BooleanField(label=_("Right"), required=False)
    text = _text_field(_("Option"))
    percent = _percent_field(least=-100)


class ChoiceForm(KeyForm):
    row_class = OptionRow
    first_rows = 4

    mode = forms.ChoiceField(
        label=_("Students choose"),
        choices=[
            ("one", _("One option")),
            ("several", _("Several options. Each right one earns a share, and each wrong one loses a share")),
            ("all", _("Several options, all or nothing")),
        ],
        initial="one",
        help_text=_("If they choose one, any option that you ticked earns full marks."),
        widget=forms.RadioSelect,
    )
    shuffle = forms.BooleanField(label=_("Shuffle the options for each student"), required=False)

    def fields_of(self, key: ChoiceKey) -> tuple[Fields, list[Fields]]:
        are_right = [_is_right(option.credit, key.several) for option in key.options]
        rows = []
        for option, is_right, usual in zip(
            key.options, are_right, _usual(are_right, key.several), strict=True
        ):
            percent = None if _percent(option.credit) == _percent(usual) else _percent(option.credit)
            rows.append(
                {"id": option.id, "is_right": is_right, "text": _one_line(option.text), "percent": percent}
            )
        mode = "one" if not key.several else "all" if key.all_or_nothing else "several"
        return {"mode": mode, "shuffle": key.shuffle}, rows

    def make_key(self, rows: list[Fields]) -> ChoiceKey:
        mode = self.cleaned_data["mode"]
        several, are_right = mode != "one", [row["is_right"] for row in rows]
        if len(rows) > 1 and not any(are_right):
            raise InvalidKey(gettext_noop("Tick the right option."))
        options: list[Option] = []
        for row, option_id, usual in zip(rows, self._ids(rows), _usual(are_right, several), strict=True):
            credit = _credit(row["percent"], usual)
            if _is_right(credit, several) != row["is_right"]:
                raise InvalidKey(
                    gettext_noop("The tick and the credit disagree. Change one of them."), len(options)
                )
            options.append(Option(option_id, row["text"], credit))
        return ChoiceKey(options, several, mode == "all", self.cleaned_data["shuffle"])

    def _ids(self, rows: list[Fields]) -> list[str]:
        """Students' answers hold these. An option keeps its id when it is reworded or moved."""
        stored = {_one_line(option.text): option.id for option in self.start.options} if self.start else {}
        free = set(stored.values()) - {stored.get(row["text"]) for row in rows}
        ids: list[str] = []
        for row in rows:
            if row["text"] in stored and stored[row["text"]] not in ids:
                ids.append(stored[row["text"]])
            elif row["id"] in free and row["id"] not in ids:
                ids.append(row["id"])
            else:
                ids.append(new_option_id([*stored.values(), *ids]))
        return ids


def _is_right(credit: float, several: bool) -> bool:
    return credit > 0 if several else credit == 1


def _usual(are_right: list[bool], several: bool) -> list[float]:
    """The credits of options for which none is typed."""
    return even_credits(are_right) if several else [float(is_right) for is_right in are_right]


class ValueRow(forms.Form):
    text = _text_field(_("Value"))
    tolerance = _text_field(_("Tolerance"), placeholder="0")
    percent = _percent_field()


class NumberForm(KeyForm):
    row_class = ValueRow

    unit = forms.CharField(
        label=_("Unit"),
        required=False,
        max_length=50,
        help_text=_("Such as ms, km/h or %. Answers in other units are converted."),
    )
    percent_without_unit = _percent_field(_("Credit without the unit, in per cent"))

    def fields_of(self, key: NumberKey) -> tuple[Fields, list[Fields]]:
        rows = [
            {
                "text": shown_number(each.value, self.language),
                "tolerance": shown_number(each.tolerance, self.language),
                "percent": _percent(each.credit),
            }
            for each in key.values
        ]
        return {"unit": key.unit, "percent_without_unit": _percent(key.credit_without_unit)}, rows

    def make_key(self, rows: list[Fields]) -> NumberKey:
        values: list[Value] = []
        for row in rows:
            try:
                value = typed_value(row["text"], row["tolerance"], _credit(row["percent"]), self.language)
            except InvalidKey as error:
                raise InvalidKey(error.template, len(values), **error.params) from None
            values.append(value)
        key = NumberKey(values, self.cleaned_data["unit"], _credit(self.cleaned_data["percent_without_unit"]))
        key.check_order()
        return key


class AcceptedRow(forms.Form):
    text = _text_field(_("Accepted answer"))
    percent = _percent_field()


class ExactForm(KeyForm):
    row_class = AcceptedRow
    first_rows = 2

    match_case = forms.BooleanField(label=_("Respect upper and lower case"), required=False)
    match_accents = forms.BooleanField(label=_("Respect accents"), required=False, initial=True)
    match_punctuation = forms.BooleanField(label=_("Respect punctuation and spaces"), required=False)
    wildcards = forms.BooleanField(label=_("A star (*) stands for any text"), required=False)

    def fields_of(self, key: ExactKey) -> tuple[Fields, list[Fields]]:
        rows = [{"text": _one_line(each.text), "percent": _percent(each.credit)} for each in key.accepted]
        return {name: getattr(key, name) for name in self.base_fields}, rows

    def make_key(self, rows: list[Fields]) -> ExactKey:
        return ExactKey([Accepted(row["text"], _credit(row["percent"])) for row in rows], **self.cleaned_data)


KEY_FORMS: dict[str, type[KeyForm]] = {"choice": ChoiceForm, "number": NumberForm, "exact": ExactForm}
