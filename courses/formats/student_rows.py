"""Answers with a row per attempt and a column per question: a plain sheet, and every LMS's report."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from .attempt_rows import finished_attempts, stated_maximum
from .cells import FileReference, split_references
from .contents import CANVAS_REPORTS, Contents, FileAnswer, FileQuestion, Layout
from .headers import ColumnRole, key, keys_of
from .limits import check_answers
from .marks import with_mark
from .markup import html_text
from .messages import gettext_noop, say
from .moodle_choices import ReportedChoice, choices_in
from .slots import Slot, slots_of
from .table import Row

ONLY_TOTALS = gettext_noop("The file has only totals, so no marks are imported.")
MARKS_ARE_ELSEWHERE = gettext_noop(
    "This report has no marks. To add them, import the quiz’s Grades report next."
)
_ANSWER_KEY = keys_of(
    "answer key, model answer, reference answer, correct answer, corrigé, kunci jawaban, Musterlösung"
)
_HTML = re.compile(r"\s*<(p|div|ul|ol|pre|h\d|table)[ >].*</\w+>\s*", re.DOTALL)


def read_student_rows(contents: Contents) -> None:
    """Fill in the questions, and every finished attempt."""
    assert contents.table
    slots = slots_of(contents, contents.table)
    check_answers(len(contents.table.rows) * len(slots))
    contents.max_total = stated_maximum(contents)
    questions, attempts = _Questions(contents, slots), list(finished_attempts(contents))
    if contents.layout == Layout.MOODLE_RESPONSES:
        rows = [Row(row.number, list(map(_without_dash, row.cells))) for row, _ in attempts]
        questions.choices = choices_in(rows, slots)
    for row, attempt in attempts:
        attempt.answers.extend(questions.answers(row, slots))
        if key(attempt.person.label) in _ANSWER_KEY:
            for answer in attempt.answers:
                answer.question.references += split_references(answer.text, row.number)
            contents.notes.append(say(gettext_noop("This row gives the reference answers."), row.number))
        else:
            contents.attempts.append(attempt)
    if ColumnRole.SCORE not in contents.roles and any(each.total is not None for each in contents.attempts):
        is_moodle = contents.layout == Layout.MOODLE_RESPONSES
        contents.notes.append(say(MARKS_ARE_ELSEWHERE if is_moodle else ONLY_TOTALS))
    contents.questions = [question for _, question in sorted(questions.placed, key=lambda pair: pair[0])]
    if any(len(attempt.answers) < len(contents.questions) for attempt in contents.attempts):
        contents.attempts = [replace(attempt, subsets=frozenset([""])) for attempt in contents.attempts]


def _without_dash(cell: str) -> str:
    return "" if cell.strip() == "-" else cell


class _Questions:
    """The questions met so far, told apart by their text: Moodle's random ones move between columns."""

    def __init__(self, contents: Contents, slots: list[Slot]) -> None:
        self.contents = contents
        # Where nothing has points, no one has set them yet.
        self.has_points = any(slot.points for slot in slots)
        self.placed: list[tuple[int, FileQuestion]] = []
        self.choices: dict[str, ReportedChoice] = {}
        self._known: dict[tuple[str | ReportedChoice, int], FileQuestion] = {}

    def answers(self, row: Row, slots: list[Slot]) -> Iterator[FileAnswer]:
        layout, seen = self.contents.layout, Counter[str | ReportedChoice]()
        for place, slot in enumerate(slots):
            cells = {role: row.cells[column] for role, column in slot.columns.items()}
            is_dash = layout == Layout.MOODLE_RESPONSES and cells[ColumnRole.ANSWER].strip() == "-"
            if layout == Layout.MOODLE_RESPONSES:
                cells = {role: _without_dash(cell) for role, cell in cells.items()}
            text, score = cells[ColumnRole.ANSWER], cells.get(ColumnRole.SCORE, "").strip()
            title = cells.get(ColumnRole.QUESTION, slot.title).strip() or (slot.title if text.strip() else "")
            choice = self.choices.get(title)
            name = (choice or title, seen[choice or title])
            seen[choice or title] += 1
            if ColumnRole.QUESTION in cells and not title:
                continue
            if name not in self._known:
                self._known[name] = FileQuestion(title or str(place + 1), slot.points)
                if choice:
                    self._known[name] = FileQuestion(choice.text, slot.points, key=choice.key, heading=title)
                self._known[name].is_worth_nothing = slot.is_worth_nothing and self.has_points
                self.placed.append((place, self._known[name]))
            question = self._known[name]
            if layout in CANVAS_REPORTS and ColumnRole.SCORE in cells and not (text or score):
                continue  # not served to this student
            if layout == Layout.CANVAS_NEW and _HTML.fullmatch(text):
                text = html_text(text)
            reference = FileReference(cells.get(ColumnRole.REFERENCE, "").strip())
            if reference.text and reference not in question.references[-50:]:
                question.references.append(reference)
            comment = cells.get(ColumnRole.COMMENT, "").strip()
            answer = FileAnswer(question, text, row.number, comment=comment, may_be_dash=is_dash)
            yield with_mark(answer, score, self.contents)
