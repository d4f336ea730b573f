"""The base of every form that edits stored values, so that an older tab undoes no newer edit."""

import hashlib
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _


class EditedField(forms.BoundField):
    """Carries a digest of the value with which its page was loaded."""

    form: "EditForm"

    def __str__(self) -> SafeString:
        return format_html("{}{}", self.as_widget(), self.as_loaded())

    def as_loaded(self) -> str:
        if self.is_hidden or not self.form.edits_stored_values:
            return ""
        # Once a conflict has been shown, saving again is a choice.
        is_current = not self.loaded or self.form.has_error(self.name, "conflict")
        digest = self.stored if is_current else self.loaded
        return format_html('<input type="hidden" name="loaded-{}" value="{}">', self.html_name, digest)

    @property
    def loaded(self) -> str | None:
        return self.form.data.get(f"loaded-{self.html_name}")

    @property
    def typed(self) -> str:
        return self._digest(self.data)

    @property
    def stored(self) -> str:
        return self._digest(self.field.prepare_value(self.initial))

    def stored_in_words(self) -> str:
        labels = {str(value): str(label) for value, label in getattr(self.field, "choices", [])}
        texts = self._texts(self.field.prepare_value(self.initial))
        if isinstance(self.field, forms.DateTimeField):
            texts = [text.replace("T", " ") for text in texts]
        return ", ".join(labels.get(text, text) for text in texts) or "–"

    def _digest(self, value: Any) -> str:
        return hashlib.sha256(repr(self._texts(value)).encode()).hexdigest()[:16]

    def _texts(self, value: Any) -> list[str]:
        """The value as a browser would send it."""
        if isinstance(self.field.widget, forms.CheckboxInput):
            return ["on"] if value else []
        shown = self.field.widget.format_value(value) or []
        texts = shown if isinstance(shown, list) else [shown]
        return sorted(text.replace("\r\n", "\n").strip() for text in texts if text)


class EditForm(forms.BaseForm):
    """A field that was left alone keeps what is stored now. One that both sides changed is an error."""

    bound_field_class = EditedField
    edits_stored_values = True

    def full_clean(self) -> None:
        fields = [field for field in self if isinstance(field, EditedField) and field.loaded]
        untouched = [field for field in fields if field.typed == field.loaded and not field.field.disabled]
        for field in untouched:
            field.field.disabled = True  # Django cleans a disabled field from its stored value
        super().full_clean()
        self.changed_data  # noqa: B018 (cached while those fields count as unchanged)
        for field in untouched:
            field.field.disabled = False
        for field in fields:
            if len({field.loaded, field.typed, field.stored}) == 3:
                self._report_conflict(field)

    def _report_conflict(self, field: EditedField) -> None:
        text = _("This was changed meanwhile. It is now “%(value)s”. To use yours instead, save again.")
        error = forms.ValidationError(text, "conflict", {"value": field.stored_in_words()})
        self.add_error(field.name, error)
