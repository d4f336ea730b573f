"""What the preview shows, with each of the form's fields in its place."""

from functools import cached_property
from typing import Any

from courses.formats.column_report import unknown_columns
from courses.formats.contents import FileQuestion
from courses.formats.table import Table
from courses.models import Question
from grading.keys.files import visible_text
from grading.keys.wording import KeyRow, rows_of
from grading.transfer import remarks
from grading.transfer.figures import figures_in
from grading.transfer.forms import PreviewForm


class PreviewPage:
    def __init__(self, form: PreviewForm) -> None:
        self.form, self.choices, self.table, self.plan = form, form.choices, form.table, form.plan

    @cached_property
    def _unknown(self) -> list[int]:
        return unknown_columns(self.table, self.choices.columns(self.table)[0]) if self.table else []

    def unknown_columns(self) -> list[dict[str, Any]]:
        return [self._column(column) for column in self._unknown]

    def known_columns(self) -> list[dict[str, Any]]:
        columns = range(len(self.table.header) if self.table else 0)
        return [self._column(column) for column in columns if column not in self._unknown]

    def _column(self, column: int) -> dict[str, Any]:
        rows = self.table.rows[:50] if self.table else []
        examples = [row.cells[column] for row in rows if row.cells[column].strip()]
        return {"field": self.form[f"role-{column}"], "examples": examples[:2]}

    @cached_property
    def column_remarks(self) -> list[str]:
        if not self.table:
            return []
        return remarks.about_columns(self.table, *self.choices.columns(self.table), bool(self.choices.roles))

    @cached_property
    def people(self) -> list[dict[str, Any]]:
        return [
            {
                "plan": each,
                "role": remarks.role_shown(each),
                "remarks": remarks.about_person(each),
                "field": self.form[f"match-{each.key}"] if each.candidate else None,
            }
            for each in self.form.page
        ]

    @property
    def has_open_matches(self) -> bool:
        return any(each.candidate for each in self.form.page.paginator.object_list)

    def questions(self) -> list[dict[str, Any]]:
        attempts = self.plan.contents.attempts[:50] if self.plan else []
        examples = {
            answer.question: answer.text
            for one in reversed(attempts)
            for answer in one.answers
            if answer.text
        }
        return [
            {"plan": each, "example": examples.get(each.source), "key": self._key_rows(each.question)}
            | {"title": _title(each.source, self.table), "figures": figures_in(each.source.text)}
            | {
                kind: self.form[name]
                for kind in ("target", "points", "reference", "use")
                if (name := f"{kind}-{each.key}") in self.form.fields
            }
            for each in (self.plan.questions if self.plan else [])
        ]

    def _key_rows(self, question: Question) -> list[KeyRow]:
        return rows_of(question, self.plan.upload.course.language) if self.plan and question.has_key else []

    @property
    def has_open_proposals(self) -> bool:
        return any(name.startswith("use-") and not field.initial for name, field in self.form.fields.items())

    @property
    def has_guessed_points(self) -> bool:
        return any(name.startswith("points-") for name in self.form.fields)

    @property
    def has_match_remarks(self) -> bool:
        return any(each.match_remark for each in self.plan.questions) if self.plan else False

    @property
    def has_subsets(self) -> bool:
        return any(attempt.subsets for _, attempt in self.plan.attempts) if self.plan else False


def _title(source: FileQuestion, table: Table | None) -> str:
    """A question bank's text has become Markdown, which its author never saw."""
    return source.text if table else visible_text(source.text)
