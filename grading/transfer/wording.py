"""The readers' terms and messages in the user's language."""

from django.utils.translation import gettext_lazy as _

from courses.formats.contents import Layout
from courses.formats.headers import Role

LAYOUTS = {
    Layout.ANSWER_ROWS: _("Answers: a row for each answer"),
    Layout.STUDENT_ROWS: _("Answers: a row for each student"),
    Layout.MOODLE_RESPONSES: _("Answers: Moodle’s Responses report"),
    Layout.CANVAS_CLASSIC: _("Answers: Canvas Classic Quizzes"),
    Layout.CANVAS_NEW: _("Answers: Canvas New Quizzes"),
    Layout.GOOGLE_FORMS: _("Answers: Google Forms"),
    Layout.MICROSOFT_FORMS: _("Answers: Microsoft Forms"),
    Layout.QUESTION_ROWS: _("Questions: a spreadsheet"),
    Layout.MOODLE_XML: _("Questions: Moodle XML"),
    Layout.QTI: _("Questions: QTI 1.2"),
    Layout.ROSTER: _("People: a roster"),
    Layout.CANVAS_GRADEBOOK: _("People: a Canvas gradebook"),
}
ROLES = {
    Role.IGNORED: _("Not imported"),
    Role.NAME: _("Name"),
    Role.FIRST_NAME: _("First name"),
    Role.LAST_NAME: _("Last name"),
    Role.EMAIL: _("Email address"),
    Role.NUMBER: _("Student number"),
    Role.LMS_ID: _("Canvas id"),
    Role.LOGIN: _("LMS username"),
    Role.SECTION: _("Section"),
    Role.ROLE: _("Role"),
    Role.ATTEMPT: _("Attempt number"),
    Role.TIME: _("Time handed in"),
    Role.STATUS: _("Status of the attempt"),
    Role.ASSIGNMENT: _("Assignment"),
    Role.QUESTION_ID: _("Question id"),
    Role.QUESTION: _("Question"),
    Role.REFERENCE: _("Reference answer"),
    Role.CREDIT: _("Credit"),
    Role.MAX_SCORE: _("Points of the question"),
    Role.STEP: _("Step"),
    Role.WORD_LIMIT: _("Word limit"),
    Role.CASE_SENSITIVE: _("Respect upper and lower case"),
    Role.ANSWER: _("Answer"),
    Role.SCORE: _("Mark"),
    Role.TOTAL: _("Total of the marks"),
    Role.COMMENT: _("Comment"),
}
COUNTS = {
    "people": _("New people"),
    "updated": _("People updated"),
    "questions": _("Questions"),
    "references": _("Reference answers"),
    "answers": _("Answers"),
    "blanks": _("Blank answers"),
    "marks": _("Marks"),
}


def labelled(counts: dict[str, int]) -> list[tuple[object, int]]:
    return [(label, counts[name]) for name, label in COUNTS.items() if counts[name]]
