"""What the preview says about each guess, merge and change."""

from django.utils.translation import gettext as _

from courses.formats.column_report import is_filled
from courses.formats.contents import Layout, Person
from courses.formats.headers import ABOUT_PERSON, IDENTITY, ColumnRole, role_of
from courses.formats.table import Table
from courses.models import Enrolment, Role
from courses.people.actions.rosters import as_person
from grading.transfer.plan_people import PersonPlan
from grading.transfer.wording import ROLES

_DETAILS = (
    ColumnRole.NAME,
    ColumnRole.EMAIL,
    ColumnRole.NUMBER,
    ColumnRole.SECTION,
    ColumnRole.LMS_ID,
    ColumnRole.LOGIN,
)


def column_name(table: Table, column: int) -> str:
    return (table.header_row and table.header[column]) or _("Column %(number)s") % {"number": column + 1}


def about_columns(table: Table, layout: Layout, roles: list[ColumnRole], are_chosen: bool) -> list[str]:
    """The columns whose cells are not imported, and those that are guessed."""
    if layout in (Layout.CANVAS_GRADEBOOK, Layout.UNKNOWN):
        return []
    if layout in (Layout.ANSWER_ROWS, Layout.QUESTION_ROWS):
        return _about_ignored(table, roles) + _about_guessed_and_repeated(table, layout, roles, are_chosen)
    if layout != Layout.ROSTER:
        return _about_ignored(table, roles)
    remarks = []
    if not table.header_row and not are_chosen:
        remarks.append(_("The list has no header, so Shortmark guessed what each column holds."))
    if table.header_row and IDENTITY.isdisjoint(map(role_of, table.header)):
        remarks.append(_("Row %(row)s is read as the header.") % {"row": table.header_row})
    for column, role in enumerate(roles):
        if not is_filled(table, column):
            continue
        words = {"column": column_name(table, column), "detail": ROLES[role]}
        if role == ColumnRole.IGNORED:
            remarks.append(_("“%(column)s” is not imported.") % words)
        elif role in roles[:column]:
            remarks.append(_("“%(column)s” is used only where the first “%(detail)s” is empty.") % words)
        elif role != role_of(table.header[column]) and not are_chosen:
            remarks.append(_("Shortmark guessed that “%(column)s” holds: %(detail)s.") % words)
    return remarks


def _about_ignored(table: Table, roles: list[ColumnRole]) -> list[str]:
    """In one sentence, since an export has a dozen columns that only report."""
    names = [
        column_name(table, column)
        for column, role in enumerate(roles)
        if role == ColumnRole.IGNORED and is_filled(table, column)
    ]
    return (
        [_("Columns that are not imported: %(names)s.") % {"names": ", ".join(dict.fromkeys(names))}]
        if names
        else []
    )


def _about_guessed_and_repeated(
    table: Table, layout: Layout, roles: list[ColumnRole], are_chosen: bool
) -> list[str]:
    """In a row for each answer or question, most things are read from one column only."""
    may_repeat = ABOUT_PERSON if layout == Layout.ANSWER_ROWS else {ColumnRole.REFERENCE}
    remarks = []
    for column, role in enumerate(roles):
        if role == ColumnRole.IGNORED or not is_filled(table, column):
            continue
        words = {"column": column_name(table, column), "detail": ROLES[role]}
        if role in roles[:column] and role not in may_repeat:
            remarks.append(
                _("“%(column)s” is not imported, since an earlier column holds: %(detail)s.") % words
            )
        elif role != role_of(table.header[column]) and not are_chosen:
            remarks.append(_("Shortmark guessed that “%(column)s” holds: %(detail)s.") % words)
    return remarks


def role_shown(plan: PersonPlan) -> str:
    """The role that they will have, unless it is a student's."""
    role = Role(plan.enrolment.role if plan.enrolment else plan.person.role or Role.STUDENT)
    return "" if role == Role.STUDENT else str(role.label)


def describe(enrolment: Enrolment) -> str:
    """Enough to recognise someone who is in the course."""
    role = "" if enrolment.is_student else enrolment.get_role_display()
    details = [enrolment.email, enrolment.student_number, enrolment.section, role]
    return ", ".join([enrolment.label, *(each for each in details if each not in enrolment.label)])


def about_person(plan: PersonPlan) -> list[str]:
    if plan.enrolment is None:
        alike = _("Someone like them is in the course: %(person)s.")
        return [alike % {"person": describe(plan.candidate)}] if plan.candidate else []
    remarks = _changes(as_person(plan.enrolment), plan.stored)
    for name, text in plan.unused_details().items():
        words = {"detail": ROLES[ColumnRole(name)], "text": text}
        remarks.append(_("%(detail)s: “%(text)s” is not imported.") % words)
    if plan.person.role not in ("", plan.enrolment.role):
        remarks.append(_("Their role stays: %(role)s.") % {"role": plan.enrolment.get_role_display()})
    if plan.enrolment.dropped_at:
        remarks.append(_("People who were dropped stay dropped until you restore them."))
    return remarks


def _changes(before: Person, after: Person) -> list[str]:
    changes = []
    for detail in _DETAILS:
        words = {"detail": ROLES[detail], "old": getattr(before, detail), "new": getattr(after, detail)}
        if words["old"] and words["old"] != words["new"]:
            changes.append(_("%(detail)s: “%(old)s” becomes “%(new)s”.") % words)
        elif words["old"] != words["new"]:
            changes.append(_("%(detail)s: “%(new)s” is added.") % words)
    return changes
