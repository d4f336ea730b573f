"""The readers' terms and messages in the user's language."""

from django.utils.translation import gettext_lazy as _

from courses.formats.contents import Layout
from courses.formats.headers import ColumnRole

LAYOUTS = {
    Layout.ANSWER_ROWS: _("Answers: a row for each answer"),
    Layout.STUDENT_ROWS: _("Answers: a row for each student"),
    Layout.MOODLE_RESPONSES: _("Answers: Moodle’s Responses report"),
    Layout.MOODLE_GRADES: _("Marks: Moodle’s Grades report"),
    Layout.CANVAS_CLASSIC: _("Answers: Canvas Classic Quizzes"),
    Layout.CANVAS_NEW: _("Answers: Canvas New Quizzes"),
    Layout.GOOGLE_FORMS: _("Answers: Google Forms"),
    Layout.MICROSOFT_FORMS: _("Answers: Microsoft Forms"),
    Layout.QUESTION_ROWS: _("Questions: a spreadsheet"),
    Layout.MOODLE_XML: _("Questions: Moodle XML"),
    Layout.QTI: _("Questions: QTI 1.2"),
    Layout.ROSTER: _("People: a roster"),
    Layout.CANVAS_GRADEBOOK: _("People: a Canvas gradebook"),
    Layout.UNKNOWN: _("Not known"),
}
ROLES = {
    ColumnRole.IGNORED: _("Not imported"),
    ColumnRole.NAME: _("Name"),
    ColumnRole.FIRST_NAME: _("First name"),
    ColumnRole.LAST_NAME: _("Last name"),
    ColumnRole.EMAIL: _("Email address"),
    ColumnRole.NUMBER: _("Student number"),
    ColumnRole.LMS_ID: _("Canvas id"),
    ColumnRole.LOGIN: _("LMS username"),
    ColumnRole.SECTION: _("Section"),
    ColumnRole.ROLE: _("Role"),
    ColumnRole.ATTEMPT: _("Attempt number"),
    ColumnRole.TIME: _("Time handed in"),
    ColumnRole.STATUS: _("Status of the attempt"),
    ColumnRole.ASSIGNMENT: _("Assignment"),
    ColumnRole.QUESTION_ID: _("Question id"),
    ColumnRole.QUESTION: _("Question"),
    ColumnRole.REFERENCE: _("Reference answer"),
    ColumnRole.KIND: _("Kind of question"),
    ColumnRole.OPTIONS: _("Options"),
    ColumnRole.UNIT: _("Unit"),
    ColumnRole.SETTINGS: _("Settings"),
    ColumnRole.CREDIT: _("Credit"),
    ColumnRole.MAX_SCORE: _("Points of the question"),
    ColumnRole.STEP: _("Step"),
    ColumnRole.WORD_LIMIT: _("Word limit"),
    ColumnRole.CASE_SENSITIVE: _("Respect upper and lower case"),
    ColumnRole.RUBRIC: _("Rubric"),
    ColumnRole.MARKING_NOTES: _("Notes for markers"),
    ColumnRole.HIDE_RUBRIC: _("Hide the rubric from students"),
    ColumnRole.ANSWER: _("Answer"),
    ColumnRole.SCORE: _("Mark"),
    ColumnRole.TOTAL: _("Total of the marks"),
    ColumnRole.COMMENT: _("Comment"),
    ColumnRole.TICKS: _("Ticked items"),
    ColumnRole.MARK_KIND: _("How the mark was given"),
    ColumnRole.SERVED: _("Served only some questions"),
    ColumnRole.LMS_MAXIMUM: _("Maximum in the LMS"),
}
COUNTS = {
    "people": _("New people"),
    "updated": _("People updated"),
    "questions": _("Questions"),
    "references": _("Reference answers"),
    "rubrics": _("Rubrics"),
    "answers": _("Answers"),
    "blanks": _("Blank answers"),
    "marks": _("Marks"),
}


def labelled(counts: dict[str, int]) -> list[tuple[object, int]]:
    return [(label, counts[name]) for name, label in COUNTS.items() if counts.get(name)]
