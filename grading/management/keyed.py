"""The questions of a spreadsheet that have an answer key. The scorer never sees them."""

from dataclasses import replace
from decimal import Decimal

from django.core.management.base import CommandError

from courses.formats.answer_sheet import AnswerSheet
from courses.formats.table import Cell
from courses.points import round_points
from grading.keys.files import AnswerReader, key_from_file
from grading.scoring.keys import InvalidKey


def written_part(sheet: AnswerSheet) -> AnswerSheet:
    return replace(sheet, questions=[each for each in sheet.questions if not each.key])


def values_by_key(sheet: AnswerSheet, language: str) -> dict[int, tuple[Cell, ...]]:
    """The cells of `grade`. An answer that has a mark, or that the key cannot read, is left as it is."""
    values: dict[int, tuple[Cell, ...]] = {}
    for question in sheet.questions:
        if not question.key:
            continue
        try:
            key = key_from_file(question.key, language)
        except InvalidKey as error:
            raise CommandError(f"Row {question.answers[0].row}: {error}") from None
        reader = AnswerReader(key)
        for answer in question.answers:
            credit = key.score(reader.stored(answer.text), language).credit
            if credit is not None and answer.score is None:
                points = round_points(question.max_score * Decimal(f"{credit:.6f}"))
                values[answer.index] = (points, points, points, "", None, None, points, 0, "")
    return values
