"""The forms on a question's page, and what saving them does. `grading.keys` adds the kinds with a key."""

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from courses.assignments.actions import questions as actions
from courses.assignments.forms.questions import (
    QuestionForm,
    References,
    WrittenQuestionForm,
    with_another_reference,
)
from courses.models import Question, User
from courses.models.assignments import Kind

TRUE_OR_FALSE = "true-false"  # a choice whose options are filled in
KINDS: dict[str, Any] = {
    Kind.WRITTEN: Kind.WRITTEN.label,
    Kind.CHOICE: Kind.CHOICE.label,
    TRUE_OR_FALSE: _("True or false"),
    Kind.NUMBER: Kind.NUMBER.label,
    Kind.EXACT: Kind.EXACT.label,
}


class Editor:
    template = "courses/assignments/question.html"
    form_class: type[QuestionForm] = QuestionForm

    def __init__(self, question: Question, sent: QueryDict, kind: str) -> None:
        self.question, self.kind = question, kind
        # Choosing another kind for a new question starts its forms afresh, with what the kinds share.
        is_switching = "switch" in sent and not question.pk
        self.data = None if is_switching else sent or None
        self.form = self.form_class(self.data, instance=question)
        if is_switching:
            self.form.initial.update({name: sent.get(name) for name in QuestionForm.Meta.fields})

    def save(self, user: User) -> bool:
        """Says whether it saved. If not, the forms have errors or a question to ask first."""
        try:
            return self.form.is_valid() and self.write(user)
        except actions.PolicyNeededError as needed:
            self.form.ask_for_policy(needed.has_marks)
        except actions.KindIsFixedError:
            self.form.add_error(None, _("Students have answered this question, so its kind cannot change."))
        return False

    def write(self, user: User) -> bool:
        raise NotImplementedError


class WrittenEditor(Editor):
    form_class = WrittenQuestionForm

    def __init__(self, question: Question, sent: QueryDict, kind: str) -> None:
        super().__init__(question, with_another_reference(sent) if "add_reference" in sent else sent, kind)
        self.references = References(self.data, question)
        if question.has_key:
            self.references.may_be_empty = False
        question.kind, question.key = Kind.WRITTEN, None

    def write(self, user: User) -> bool:
        if not self.references.is_valid():
            return False
        references = self.references.references()
        if self.question.pk:
            actions.edit_question(self.question, references, self.form.cleaned_data["policy"], user)
        else:
            actions.add_question(self.question, references)
        return True
