"""The fields of the preview, by name. Only what is open to a decision is asked."""

from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from courses.accounts import mail
from courses.formats.contents import Layout
from courses.formats.headers import ColumnRole
from courses.formats.layouts import roles_allowed
from courses.formats.table import Table
from courses.models import Course, Role
from courses.models.assignments import MAX_TEXT, Kind
from courses.pages.fields import PointsField
from courses.points import CENT, MAX_POINTS
from grading.transfer import remarks, wording
from grading.transfer.choices import NEW, SAME, Choices
from grading.transfer.plan import Plan
from grading.transfer.plan_people import PersonPlan
from grading.transfer.plan_questions import QuestionPlan, is_short_answer

Fields = Iterator[tuple[str, forms.Field]]

MAX_MATCHED = 100  # questions that can be matched by hand


def _choice(label: str, initial: object, options: Iterable[Any], **extra: Any) -> forms.Field:
    return forms.ChoiceField(label=label, initial=str(initial), choices=list(options), **extra)


def _tick(label: str, initial: bool) -> forms.Field:
    return forms.BooleanField(label=label, initial=initial, required=False)


def column_fields(table: Table, choices: Choices) -> Fields:
    layout, roles = choices.columns(table)
    if not choices.is_pasted:
        hidden = {Layout.MOODLE_XML, Layout.QTI, Layout.UNKNOWN} - {layout}
        layouts = [pair for pair in wording.LAYOUTS.items() if pair[0] not in hidden]
        yield "layout", _choice(_("The file holds"), layout, layouts)
    if layout == Layout.ROSTER:
        yield "has_header", _tick(_("The list has a header row"), bool(table.header_row))
    allowed = roles_allowed(layout) | {ColumnRole.IGNORED}
    options = [(role.value, str(label)) for role, label in wording.ROLES.items() if role in allowed]
    for column, role in enumerate(roles):
        yield f"role-{column}", _choice(remarks.column_name(table, column), role, options)


def people_fields(choices: Choices, shown: Iterable[PersonPlan]) -> Fields:
    if choices.is_pasted:
        yield "role", _choice(_("Role"), choices.role, Role.choices)
        if mail.is_set_up():
            yield "invite", _tick(_("Invite them by email now"), choices.invite)
    for each in shown:
        if each.candidate:
            same = _("The same as %(name)s") % {"name": each.candidate.label}
            options = [(str(each.candidate.pk), same), (NEW, _("A new person"))]
            label, initial = each.person.label, each.enrolment.pk if each.enrolment else NEW
            widget = forms.Select({"aria-label": label})
            yield f"match-{each.key}", _choice(label, initial, options, widget=widget)


def assignment_fields(plan: Plan) -> Fields:
    if len(plan.assignments) != 1:
        return
    [assignment] = plan.assignments
    if existing := [(str(each.pk), each.title) for each in plan.targets.assignments]:
        options = [(NEW, _("A new assignment")), *existing]
        yield "assignment", _choice(_("Import into"), assignment.pk or NEW, options)
    if not assignment.pk:
        yield "title", forms.CharField(label=_("Title"), max_length=200, initial=assignment.title)


def grades_report_fields(course: Course, choices: Choices, plan: Plan | None) -> Fields:
    """Marks alone make no assignment, and there is no plan until theirs is known."""
    initial = plan.assignments[0].pk if plan and plan.assignments else choices.assignment
    options = [
        ("", "—"),
        *((str(each.pk), each.title) for each in course.assignments.filter(is_practice=False)),
    ]
    yield "assignment", _choice(_("Import into"), initial, options, required=False)


def answer_fields(plan: Plan) -> Fields:
    contents, choices = plan.contents, plan.choices
    if contents.has_namesakes:
        options = [("people", _("Different people")), ("attempts", _("One person’s attempts"))]
        initial = "people" if contents.splits_namesakes else "attempts"
        yield "namesakes", _choice(_("Rows with the same name are"), initial, options)
    if plan.unnamed:
        options = [(SAME, _("Those who gave the same answers")), (NEW, _("Other students"))]
        yield "unnamed", _choice(_("The students without names are"), plan.unnamed, options)
    if contents.gaps:
        options = [
            ("blank", _("Left blank: it earns zero")),
            ("not-served", _("Not served: it does not count")),
        ]
        initial = "not-served" if any(each.subsets for each in contents.attempts) else "blank"
        yield "gaps", _choice(_("A question with no row for a student was"), initial, options)
    if contents.has_other_attempts:
        options = [("latest", _("The latest")), ("first", _("The first"))]
        yield "attempt", _choice(_("Of several attempts, import"), choices.attempt, options)
    if plan.questions and (ColumnRole.SCORE in contents.roles or ColumnRole.TICKS in contents.roles):
        options = [("all", _("All")), ("above-zero", _("All but zeros")), ("none", _("None"))]
        hint = _("An LMS may show zero for an answer that no one has marked.")
        yield "marks", _choice(_("Marks to import"), choices.marks_of(contents), options, help_text=hint)
    if plan.other_answers:
        label = _("Replace them with the file’s answers. The earlier text and its mark stay in the history.")
        yield "replace_answers", _tick(label, choices.replace_answers)
    if plan.other_marks:
        label = _("Replace them with the file’s marks. The earlier marks stay in the history.")
        yield "replace_marks", _tick(label, choices.replace_marks)


def question_fields(plan: Plan) -> Fields:
    if any(is_short_answer(each.source, plan.contents) and not each.question.pk for each in plan.questions):
        options = [(kind.value, kind.label) for kind in (Kind.EXACT, Kind.WRITTEN)]
        hint = _(
            "Exact: only the accepted answers earn points, as in the LMS. "
            "Written: other wordings get a suggested mark."
        )
        label = _("Import short answers as")
        yield "short_answers", _choice(label, plan.choices.short_answers, options, help_text=hint)
    for each in plan.questions:
        if each.question.assignment.pk and len(plan.questions) <= MAX_MATCHED:
            yield f"target-{each.key}", _target(each)
        if not (each.question.pk or each.source.points or each.source.is_worth_nothing):
            yield f"points-{each.key}", _points(each)
        if not each.has_reference:
            yield from _reference_fields(each, plan.choices.references.get(each.key))


def _target(plan: QuestionPlan) -> forms.Field:
    questions = plan.question.assignment.questions.all()
    existing = [(str(each.pk), f"{each.position}. {each.text[:50]}") for each in questions]
    return _choice(_("Import as"), plan.question.pk or NEW, [(NEW, _("A new question")), *existing])


def _points(plan: QuestionPlan) -> forms.Field:
    initial, least = plan.question.points, max(plan.highest_mark, CENT)
    return PointsField(label=_("Points"), initial=initial, min_value=least, max_value=MAX_POINTS)


def _reference_fields(plan: QuestionPlan, confirmed: str | None) -> Fields:
    proposal = plan.source.proposal
    field = forms.CharField(
        label=_("Proposed reference answer") if proposal else _("Reference answer (you can add it later)"),
        initial=confirmed or proposal[:MAX_TEXT],
        max_length=MAX_TEXT,
        required=False,
        widget=forms.Textarea(attrs={"rows": 2}),
    )
    yield f"reference-{plan.key}", field
    if proposal:
        yield f"use-{plan.key}", _tick(_("Use it as the reference answer"), bool(confirmed))
