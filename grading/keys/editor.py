"""Saving a question with an answer key: an older tab undoes nothing, and no mark changes unseen."""

from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils import translation

from courses.assignments.actions.questions import add_question
from courses.assignments.editor import TRUE_OR_FALSE, Editor
from courses.figures.actions import check_figures
from courses.models import Question, User
from courses.models.assignments import Kind
from grading.keys.actions import edit_key_question
from grading.keys.forms import KEY_FORMS, Fields
from grading.keys.marking import KeyMarkChange, KeyMarker, commonest, marks_by_hand
from grading.keys.stored import key_of
from grading.scoring.keys import ChoiceKey, Key

LISTED = 20  # different changes


@dataclass(frozen=True)
class Preview:
    token: str  # of the key and the points that it is about
    changes: list[tuple[KeyMarkChange, int]]
    by_hand: int

    @property
    def count(self) -> int:
        return sum(count for _, count in self.changes)

    @property
    def listed(self) -> list[tuple[KeyMarkChange, int]]:
        return self.changes[:LISTED]

    @property
    def unlisted(self) -> int:
        return sum(count for _, count in self.changes[LISTED:])


class KeyEditor(Editor):
    def __init__(self, question: Question, sent: QueryDict, kind: str) -> None:
        super().__init__(question, sent, kind)
        self.language = question.assignment.course.language
        stored_kind, self.stored_points = question.kind, question.points
        question.kind = Kind.CHOICE if kind == TRUE_OR_FALSE else kind
        question.word_limit, question.case_sensitive, question.is_code = None, False, False
        self.template = f"grading/keys/{question.kind}_editor.html"
        self.stored = key_of(question) if question.key and question.kind == stored_kind else None
        start, rows = (None, self._true_and_false()) if kind == TRUE_OR_FALSE else (self.stored, [])
        self.key_form = KEY_FORMS[question.kind](self.data, start, self.language, rows)
        self.loaded = sent.get("loaded_key") or self.key_form.digest(self.stored)
        self.is_conflict = False
        self.preview: Preview | None = None

    def write(self, user: User) -> bool:
        question, key = self.question, self._key_to_save()
        if not (key and self._has_fit_figures(key)):
            return False
        question.key = key.to_json()
        if not question.pk:
            add_question(question, [])
            return True
        if self.stored and (key, question.points) != (self.stored, self.stored_points):
            self.preview = self._preview(key)
        if self.preview and self.form.data.get("previewed") != self.preview.token:
            if question.points != self.stored_points and self.preview.by_hand:
                self.form.asks_for_policy = True
            return False
        edit_key_question(question, self.form.cleaned_data["policy"], user)
        return True

    def _key_to_save(self) -> Key | None:
        """The whole key counts as one field of an `EditForm`."""
        typed = self.key_form.typed_key()
        if not (typed and self.stored):
            return typed
        typed_digest, stored_digest = self.key_form.digest(typed), self.key_form.digest(self.stored)
        if typed_digest in (self.loaded, stored_digest):
            return self.stored
        if self.loaded != stored_digest:
            self.is_conflict, self.loaded = True, stored_digest  # saving again is a choice
            return None
        return typed

    def _has_fit_figures(self, key: Key) -> bool:
        texts = [option.text for option in key.options] if isinstance(key, ChoiceKey) else []
        try:
            check_figures("\n".join(texts), self.question.assignment.course)
        except ValidationError as error:
            self.key_form.add_error(None, error)
        return not self.key_form.errors

    def _preview(self, key: Key) -> Preview | None:
        changes = KeyMarker(self.question, self.language).changes().values()
        if not changes:
            return None
        token = f"{self.key_form.digest(key)} {self.question.points:.2f}"
        return Preview(token, commonest(changes), marks_by_hand(self.question))

    def _true_and_false(self) -> list[Fields]:
        with translation.override(self.language):
            return [{"text": translation.gettext("True")}, {"text": translation.gettext("False")}]
