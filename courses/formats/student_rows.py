"""Answers with a row per attempt and a column per question: a plain sheet, and every LMS's report."""

import re
from collections import Counter
from collections.abc import Iterator

from .cells import FileReference, as_number, split_references
from .contents import Attempt, Contents, FileAnswer, FileQuestion, Layout, Person
from .headers import ColumnRole, key, keys_of
from .limits import check_answers
from .marks import with_mark
from .markup import html_text
from .messages import FormatError, gettext_noop, say
from .moodle_choices import ReportedChoice, choices_in
from .people import Columns
from .slots import Slot, slots_of
from .table import Row

_UNFINISHED = keys_of(
    "in progress, overdue, never submitted, abandoned, en cours, en retard, jamais remise, "
    "in Bearbeitung, nie abgegeben, überfällig, sedang berlangsung"
)
_ANSWER_KEY = keys_of(
    "answer key, model answer, reference answer, correct answer, corrigé, kunci jawaban, Musterlösung"
)
_HTML = re.compile(r"\s*<(p|div|ul|ol|pre|h\d|table)[ >].*</\w+>\s*", re.DOTALL)
_CANVAS = (Layout.CANVAS_CLASSIC, Layout.CANVAS_NEW)


def read_student_rows(contents: Contents) -> None:
    """Fill in the questions, and every finished attempt."""
    assert contents.table
    slots = slots_of(contents, contents.table)
    columns, questions = Columns(contents.roles), _Questions(contents)
    total, rows = columns.first(ColumnRole.TOTAL), contents.table.rows
    if total is not None:
        contents.max_total = as_number(contents.table.header[total].partition("/")[2])
    if contents.layout == Layout.MOODLE_RESPONSES:
        rows = [
            Row(row.number, ["" if cell.strip() == "-" else cell for cell in row.cells])
            for row in _last_tries(rows, columns)
        ]
    check_answers(len(rows) * len(slots))
    if contents.layout == Layout.MOODLE_RESPONSES:
        questions.choices = choices_in(rows, slots)
    for row in rows:
        try:
            person = columns.person(row)
            _check_finished(contents.layout, row, columns, person)
        except FormatError as error:
            contents.skipped.append(error.message)
            continue
        number, earned = as_number(columns.text(row, ColumnRole.ATTEMPT)), row.get(total).partition("/")[0]
        answers = list(questions.answers(row, slots))
        if key(person.label) in _ANSWER_KEY:
            for answer in answers:
                answer.question.references += split_references(answer.text, row.number)
            continue
        contents.attempts.append(
            Attempt(person, answers, number, columns.text(row, ColumnRole.TIME), as_number(earned))
        )
    if ColumnRole.SCORE not in contents.roles and any(
        attempt.total is not None for attempt in contents.attempts
    ):
        contents.notes.append(say(gettext_noop("The file has only totals, so no marks are imported.")))
    contents.questions = [question for _, question in sorted(questions.placed, key=lambda pair: pair[0])]


def _last_tries(rows: list[Row], columns: Columns) -> Iterator[Row]:
    """Moodle's "all tries" has a row per try: the first holds the email, and the last the status."""
    status, earlier = columns.first(ColumnRole.STATUS), None
    for row in rows:
        if earlier and columns.text(row, ColumnRole.LAST_NAME) not in (
            "",
            columns.text(earlier, ColumnRole.LAST_NAME),
        ):
            yield earlier
        elif earlier:
            pairs = zip(earlier.cells, row.cells, strict=True)
            row = Row(row.number, [old if new.strip() in ("", "-") else new for old, new in pairs])
        earlier = None if status is None or row.cells[status].strip() else row
        if not earlier:
            yield row
    if earlier:
        yield earlier


def _check_finished(layout: Layout, row: Row, columns: Columns, person: Person) -> None:
    status = columns.text(row, ColumnRole.STATUS)
    unfinished = key(status) in _UNFINISHED
    if layout == Layout.MOODLE_RESPONSES:
        if columns.first(ColumnRole.STATUS) is not None and not status:
            raise FormatError(gettext_noop("%(name)s made no attempt."), row.number, name=person.label)
        unfinished |= columns.first(ColumnRole.TIME) is not None and not columns.text(row, ColumnRole.TIME)
    if unfinished:
        raise FormatError(
            gettext_noop("The attempt of %(name)s is not finished."), row.number, name=person.label
        )


class _Questions:
    """The questions met so far, told apart by their text: Moodle's random ones move between columns."""

    def __init__(self, contents: Contents) -> None:
        self.contents = contents
        self.placed: list[tuple[int, FileQuestion]] = []
        self.choices: dict[str, ReportedChoice] = {}
        self._known: dict[tuple[str | ReportedChoice, int], FileQuestion] = {}

    def answers(self, row: Row, slots: list[Slot]) -> Iterator[FileAnswer]:
        layout, seen = self.contents.layout, Counter[str | ReportedChoice]()
        for place, slot in enumerate(slots):
            cells = {role: row.cells[column] for role, column in slot.columns.items()}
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
                self.placed.append((place, self._known[name]))
            question = self._known[name]
            if layout in _CANVAS and ColumnRole.SCORE in cells and not (text or score):
                continue  # not served to this student
            if layout == Layout.CANVAS_NEW and _HTML.fullmatch(text):
                text = html_text(text)
            reference = FileReference(cells.get(ColumnRole.REFERENCE, "").strip())
            if reference.text and reference not in question.references[-50:]:
                question.references.append(reference)
            answer = FileAnswer(question, text, row.number, comment=cells.get(ColumnRole.COMMENT, "").strip())
            yield with_mark(answer, score, self.contents)
