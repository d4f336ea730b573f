"""The sheets of the evidence, and what their columns mean. A name means the same in every sheet."""

from django.utils.translation import gettext_lazy as _

ANSWER = ("question", "student", "student_number", "answer_id")
MARK = ("points", "out_of", "comment", "ticks", "marker", "marked_at")
HOW = ("how", "blind", "with_another")
REGRADE = ("asked_at", "item", "reason", "points_before", "status", "reply", "decided_by", "decided_at")

COLUMNS = {
    "questions": (
        *("question", "text", "out_of", "status", "kind", "key", "options", "unit", "settings", "notes"),
        *("students", "difficulty", "discrimination"),
    ),
    "references": ("question", "text", "percent", "answer_id"),
    "rubrics": ("question", "item", "text", "points", "group", "cap", "retired"),
    "rubric_history": ("question", "changed_at", "changed_by", "change"),
    "students": ("student", "student_number", "section", "status", "earned", "penalty", "total", "out_of"),
    "marks": (*ANSWER, "version", "current", "text", "earned", *MARK, *HOW),
    "history": (*ANSWER, "changed_at", "changed_by", "change", *MARK, *HOW),
    "second_marks": (
        *(*ANSWER, "status", "tolerance"),
        *(f"{whose}_{name}" for whose in ("first", "second") for name in MARK),
        *("final_points", "final_out_of", "decided_by", "decided_at"),
    ),
    "spot_checks": ("check", "started_at", "drawn_from", "drawn", "tolerance", "errors"),
    "spot_check_answers": ("check", *ANSWER, "accepted", "points", "out_of", "marker", "status"),
    "regrades": (*ANSWER, *REGRADE),
}

MEANINGS = {
    "question": _("The question’s number."),
    "text": _("The text, as it was written."),
    "out_of": _("The most points possible."),
    "status": _("Where this stands."),
    "kind": _("The kind of question."),
    "key": _("What the answer key accepts."),
    "options": _("The options of a choice question."),
    "unit": _("The unit of a number question."),
    "settings": _("The settings of the answer key."),
    "notes": _("The notes for markers."),
    "students": _(
        "How many students the next two figures count: those who were given the question and "
        "whose work is wholly marked. A blank counts as zero."
    ),
    "difficulty": _("The average share of the points, from 0 to 1. A high figure means an easy question."),
    "discrimination": _(
        "Pearson’s r between the points for this question and the share of the points for the "
        "student’s other questions. Above 0, stronger students do better on it. "
        "Empty with fewer than 3 students, or if either does not vary."
    ),
    "percent": _("The credit that this reference earns, in per cent."),
    "answer_id": _("Links the rows about one version of one student’s answer."),
    "item": _("The rubric item’s number."),
    "points": _("The points given."),
    "group": _("The item’s group."),
    "cap": _("The most that the group adds or deducts."),
    "retired": _("Whether the item is no longer offered."),
    "changed_at": _("When the change was made."),
    "changed_by": _("Who made the change."),
    "change": _("What changed."),
    "student": _("The student’s name."),
    "student_number": _("The student’s number."),
    "section": _("The student’s section."),
    "earned": _("The points that count, before any late penalty."),
    "penalty": _("The late penalty, in per cent."),
    "total": _("The result, after any late penalty. Empty unless the work is wholly marked."),
    "version": _("1 for the first text handed in, and higher for each revision."),
    "current": _("Whether this is the latest version, from a student who is still in the course."),
    "comment": _("The comment for the student."),
    "ticks": _("The numbers of the ticked rubric items."),
    "marker": _("Who gave the mark. Empty for an answer key, or if the account was erased."),
    "marked_at": _("When the mark was given."),
    "how": _("How the mark was given. No person read an answer that was accepted in bulk."),
    "blind": _("Whether the mark was given with no suggestion in view."),
    "with_another": _("Whether the mark came with that of an equal or similar answer."),
    "tolerance": _("The largest difference that counts as agreement, in per cent of the points."),
    "decided_by": _("Who decided."),
    "decided_at": _("When it was decided."),
    "check": _("The spot check’s number."),
    "started_at": _("When the spot check began."),
    "drawn_from": _("How many marks had been accepted unread."),
    "drawn": _("How many of them were drawn at random."),
    "errors": _("How many of those were off or skipped. Empty while the check is open."),
    "accepted": _("The points that had been accepted unread. Empty while they are hidden from you."),
    "asked_at": _("When the student asked for the regrade."),
    "reason": _("The student’s reason."),
    "points_before": _("The points when the student asked."),
    "reply": _("The reply to the student."),
}
WHOSE = {"first": _("First mark"), "second": _("Second mark"), "final": _("Final mark")}


def meaning_of(column: str) -> str:
    whose, _separator, name = column.partition("_")
    return f"{WHOSE[whose]} · {MEANINGS[name]}" if whose in WHOSE else str(MEANINGS[column])
