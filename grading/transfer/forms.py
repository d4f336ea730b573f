from dataclasses import replace
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from courses.formats import limits
from courses.formats.contents import Layout
from courses.formats.table import Table
from grading.models import Upload
from grading.transfer.choices import NEW, Choices
from grading.transfer.plan import Plan
from grading.transfer.plan_questions import QuestionPlan
from grading.transfer.preview_fields import (
    answer_fields,
    assignment_fields,
    column_fields,
    grades_report_fields,
    people_fields,
    question_fields,
)

PEOPLE_ON_A_PAGE = 50
# A change to one of these changes what the preview shows, so it is shown again before anything is written.
_SHAPING = (
    "layout",
    "role",
    "attempt",
    "namesakes",
    "gaps",
    "unnamed",
    "marks",
    "short_answers",
    "assignment",
    "target-",
    "has_header",
    "match-",
)


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        widget=forms.FileInput(attrs={"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods,.xml,.qti,.zip,.imscc"}),
    )

    def data_of_file(self) -> bytes:
        return self.cleaned_data["file"].read(limits.MAX_BYTES + 1)


class PreviewForm(forms.Form):
    """Its fields follow the file: only what is open to a decision is asked."""

    def __init__(
        self, data: Any, upload: Upload, table: Table | None, plan: Plan | None, page: str | None
    ) -> None:
        super().__init__(data)
        self.choices, self.table, self.plan = Choices(**upload.choices), table, plan
        people = sorted(
            plan.people if plan else [], key=lambda each: (not each.needs_a_look, not each.candidate)
        )
        self.page = Paginator(people, PEOPLE_ON_A_PAGE).get_page(page)
        if table:
            self.fields.update(column_fields(table, self.choices))
        if table and self.choices.columns(table)[0] == Layout.MOODLE_GRADES:
            self.fields.update(grades_report_fields(upload.course, self.choices, plan))
        elif plan:
            self.fields.update(assignment_fields(plan))
            self.fields.update(question_fields(plan))
        if plan:
            self.fields.update(people_fields(self.choices, self.page))
            self.fields.update(answer_fields(plan))

    def clean(self) -> None:
        seen = set()
        for key, target in self._by_key("target").items():
            if target != NEW and target in seen:
                self.add_error(f"target-{key}", gettext("Another question of the file already goes there."))
            seen.add(target)

    def _by_key(self, kind: str) -> dict[str, str]:
        pairs = self.cleaned_data.items()
        return {name.partition("-")[2]: str(value) for name, value in pairs if name.startswith(f"{kind}-")}

    @property
    def is_reshaped(self) -> bool:
        return any(name.startswith(_SHAPING) for name in self.changed_data)

    def chosen(self) -> Choices:
        data = self.cleaned_data
        names = ("layout", "attempt", "marks", "short_answers", "assignment", "title", "role", "invite")
        simple = {name: data[name] for name in names if name in data}
        # A guess that was left as it is stays a guess, and so follows a correction of the columns.
        simple |= {name: data[name] for name in ("namesakes", "gaps", "unnamed") if name in self.changed_data}
        if "has_header" in self.changed_data:
            simple |= {"layout": data.get("layout", Layout.ROSTER), "has_header": data["has_header"]}
        has_other_columns = bool({"layout", "has_header"} & set(self.changed_data))
        matches = {
            key: to for key, to in self._by_key("match").items() if f"match-{key}" in self.changed_data
        }
        targets = self._by_key("target")
        # "New" as a mere default is not kept, so that two uploads of one file cannot each make their own.
        if simple.get("assignment") == NEW and not {"assignment", "title"} & set(self.changed_data):
            del simple["assignment"]
        targets = {
            key: to for key, to in targets.items() if to != NEW or f"target-{key}" in self.changed_data
        }
        references = {key: text.replace("\r\n", "\n") for key, text in self._by_key("reference").items()}
        for each in self.plan.questions if self.plan else []:
            # A proposal that the instructor has neither ticked nor rewritten stays a proposal.
            if not data.get(f"use-{each.key}") and references.get(each.key) == self._initial_text(each):
                references[each.key] = ""
        return replace(
            self.choices,
            **simple,
            roles=[] if has_other_columns else list(self._by_key("role").values()),
            matches=self.choices.matches | matches,
            targets={} if "assignment" in self.changed_data else self.choices.targets | targets,
            points=self.choices.points | self._by_key("points"),
            references=self.choices.references | references,
            replace_answers=data.get("replace_answers", False) and not self.is_reshaped,
            replace_marks=data.get("replace_marks", False) and not self.is_reshaped,
        )

    def _initial_text(self, plan: QuestionPlan) -> str | None:
        """What the box beside a tick held when the page was shown."""
        return self.fields[f"reference-{plan.key}"].initial if f"use-{plan.key}" in self.fields else None
