from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from courses.accounts import mail
from courses.formats import limits
from courses.formats.contents import FileQuestion, Layout
from courses.formats.headers import ColumnRole
from courses.formats.layouts import roles_allowed
from courses.formats.table import Table
from courses.models import Question, Role
from courses.models.assignments import MAX_TEXT, Kind
from courses.pages.fields import PointsField
from courses.points import CENT, MAX_POINTS
from grading.keys.files import visible_text
from grading.keys.wording import KeyRow, rows_of
from grading.transfer import remarks, wording
from grading.transfer.choices import NEW, Choices
from grading.transfer.figures import figures_in
from grading.transfer.plan import Plan
from grading.transfer.plan_questions import QuestionPlan, is_short_answer

MAX_MATCHED = 100  # questions that can be matched by hand
PEOPLE_ON_A_PAGE = 50
# A change to one of these changes what the preview shows, so it is shown again before anything is written.
_SHAPING = (
    "layout",
    "role",
    "attempt",
    "marks",
    "short_answers",
    "assignment",
    "target-",
    "has_header",
    "match-",
)


def _title(source: FileQuestion, table: Table | None) -> str:
    """A question bank's text has become Markdown, which its author never saw."""
    return source.text if table else visible_text(source.text)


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
        self, data: Any, choices: Choices, table: Table | None, plan: Plan | None, page: str | None
    ) -> None:
        super().__init__(data)
        self.choices, self.table, self.plan = choices, table, plan
        people = sorted(
            plan.people if plan else [], key=lambda each: (not each.needs_a_look, not each.candidate)
        )
        self.page = Paginator(people, PEOPLE_ON_A_PAGE).get_page(page)
        if table:
            self._ask_columns(table)
        if plan:
            self._ask_people(plan)
            self._ask_assignment(plan)
            self._ask_answers(plan)
            self._ask_short_answers(plan)
            for each in plan.questions:
                self._ask_question(each, len(plan.questions) <= MAX_MATCHED)

    def _choose(self, name: str, label: Any, initial: object, options: Any, **extra: Any) -> None:
        self.fields[name] = forms.ChoiceField(
            label=label, initial=str(initial), choices=list(options), **extra
        )

    def _ask_columns(self, table: Table) -> None:
        layout, roles = self.choices.columns(table)
        tables = [pair for pair in wording.LAYOUTS.items() if pair[0] not in (Layout.MOODLE_XML, Layout.QTI)]
        if not self.choices.is_pasted:
            self._choose("layout", _("The file holds"), layout, tables)
        if layout == Layout.ROSTER:
            self._tick("has_header", _("The list has a header row"), bool(table.header_row))
        allowed = roles_allowed(layout) | {ColumnRole.IGNORED}
        options = [(role.value, str(label)) for role, label in wording.ROLES.items() if role in allowed]
        for column, role in enumerate(roles):
            self._choose(f"role-{column}", remarks.column_name(table, column), role, options)

    def _ask_people(self, plan: Plan) -> None:
        if self.choices.is_pasted:
            self._choose("role", _("Role"), self.choices.role, Role.choices)
            if mail.is_set_up():
                self._tick("invite", _("Invite them by email now"), self.choices.invite)
        for each in self.page:
            if each.candidate:
                same = gettext("The same as %(name)s") % {"name": each.candidate.label}
                self._choose(
                    f"match-{each.key}",
                    each.person.label,
                    each.enrolment.pk if each.enrolment else NEW,
                    [(str(each.candidate.pk), same), (NEW, gettext("A new person"))],
                    widget=forms.Select({"aria-label": each.person.label}),
                )

    def _ask_assignment(self, plan: Plan) -> None:
        if len(plan.assignments) != 1:
            return
        [assignment] = plan.assignments
        if existing := [(str(each.pk), each.title) for each in plan.targets.assignments]:
            self._choose(
                "assignment",
                _("Import into"),
                assignment.pk or NEW,
                [(NEW, _("A new assignment")), *existing],
            )
        if not assignment.pk:
            self.fields["title"] = forms.CharField(label=_("Title"), max_length=200, initial=assignment.title)

    def _ask_answers(self, plan: Plan) -> None:
        contents = plan.contents
        if contents.has_other_attempts:
            options = [("latest", _("The latest")), ("first", _("The first"))]
            self._choose("attempt", _("Of several attempts, import"), self.choices.attempt, options)
        if ColumnRole.SCORE in contents.roles or ColumnRole.TICKS in contents.roles:
            options = [("all", _("All")), ("above-zero", _("All but zeros")), ("none", _("None"))]
            hint = _("An LMS may show zero for an answer that no one has marked.")
            self._choose(
                "marks", _("Marks to import"), self.choices.marks_of(contents), options, help_text=hint
            )
        if plan.other_answers:
            label = _(
                "Replace them with the file’s answers. The earlier text and its mark stay in the history."
            )
            self._tick("replace_answers", label, self.choices.replace_answers)
        if plan.other_marks:
            label = _("Replace them with the file’s marks. The earlier marks stay in the history.")
            self._tick("replace_marks", label, self.choices.replace_marks)

    def _ask_short_answers(self, plan: Plan) -> None:
        if any(
            is_short_answer(each.source, plan.contents) and not each.question.pk for each in plan.questions
        ):
            options = [(kind.value, kind.label) for kind in (Kind.EXACT, Kind.WRITTEN)]
            hint = _(
                "Exact: only the accepted answers earn points, as in the LMS. "
                "Written: other wordings get a suggested mark."
            )
            self._choose(
                "short_answers",
                _("Import short answers as"),
                self.choices.short_answers,
                options,
                help_text=hint,
            )

    def _tick(self, name: str, label: Any, initial: bool) -> None:
        self.fields[name] = forms.BooleanField(label=label, initial=initial, required=False)

    def _ask_question(self, plan: QuestionPlan, can_match: bool) -> None:
        question, key = plan.question, plan.key
        if question.assignment.pk and can_match:
            existing = [
                (str(each.pk), f"{each.position}. {each.text[:50]}")
                for each in question.assignment.questions.all()
            ]
            self._choose(
                f"target-{key}", _("Import as"), question.pk or NEW, [(NEW, _("A new question")), *existing]
            )
        if not (question.pk or plan.source.points):
            self.fields[f"points-{key}"] = PointsField(
                label=_("Points"),
                initial=question.points.normalize() + 0,
                min_value=max(plan.highest_mark, CENT),
                max_value=MAX_POINTS,
            )
        if not plan.has_reference:
            confirmed, proposal = self.choices.references.get(key), plan.source.proposal
            self.fields[f"reference-{key}"] = forms.CharField(
                label=_("Proposed reference answer")
                if proposal
                else _("Reference answer (you can add it later)"),
                initial=confirmed or proposal[:MAX_TEXT],
                max_length=MAX_TEXT,
                required=False,
                widget=forms.Textarea(attrs={"rows": 2}),
            )
            if proposal:
                self._tick(f"use-{key}", _("Use it as the reference answer"), bool(confirmed))

    def columns(self) -> list[dict[str, Any]]:
        rows = self.table.rows[:50] if self.table else []
        return [
            {
                "field": self[f"role-{column}"],
                "examples": [row.cells[column] for row in rows if row.cells[column].strip()][:2],
            }
            for column in range(len(self.table.header) if self.table else 0)
        ]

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
                "field": self[f"match-{each.key}"] if each.candidate else None,
            }
            for each in self.page
        ]

    @property
    def has_open_matches(self) -> bool:
        return any(each.candidate for each in self.page.paginator.object_list)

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
                kind: self[name]
                for kind in ("target", "points", "reference", "use")
                if (name := f"{kind}-{each.key}") in self.fields
            }
            for each in (self.plan.questions if self.plan else [])
        ]

    def _key_rows(self, question: Question) -> list[KeyRow]:
        return rows_of(question, self.plan.upload.course.language) if self.plan and question.has_key else []

    @property
    def has_open_proposals(self) -> bool:
        return any(name.startswith("use-") and not field.initial for name, field in self.fields.items())

    @property
    def has_guessed_points(self) -> bool:
        return any(name.startswith("points-") for name in self.fields)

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
