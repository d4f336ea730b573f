"""Moodle's Grades report: a mark for each question of each attempt, and no answers."""

from .attempt_rows import finished_attempts, stated_maximum
from .cells import as_number, as_points
from .contents import Contents, FileAnswer, FileQuestion, settle_zero_points
from .headers import ColumnRole
from .limits import check_answers
from .marks import with_mark
from .messages import FormatError, gettext_noop
from .moodle_reports import question_mark
from .people import Columns


def read_moodle_grades(contents: Contents) -> None:
    assert contents.table
    columns = Columns(contents.roles).all(ColumnRole.SCORE)
    if not columns:
        raise FormatError(gettext_noop("No column holds marks."), contents.table.header_row)
    check_answers(len(contents.table.rows) * len(columns))
    for column in columns:
        name, points = question_mark(contents.table.header[column])
        contents.questions.append(
            FileQuestion(name, as_points(points), is_worth_nothing=as_number(points) == 0)
        )
    settle_zero_points(contents.questions)
    contents.max_total = stated_maximum(contents)
    for row, attempt in finished_attempts(contents):
        for question, column in zip(contents.questions, columns, strict=True):
            attempt.answers.append(
                with_mark(FileAnswer(question, "", row.number), row.cells[column], contents)
            )
        contents.attempts.append(attempt)
