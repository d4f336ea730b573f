from argparse import ArgumentParser
from decimal import Decimal
from io import TextIOWrapper
from typing import Any

from courses.formats.answer_sheet import AnswerSheet, read_answer_sheet
from courses.formats.table import Cell, read_file
from grading.scoring.methods import ENCODER_METHODS, METHODS, suggest
from grading.scoring.types import ScoringError, Suggestion
from grading.sheets import SheetCommand, course_of, kind_of, save

COLUMNS = ("auto_score", "low", "high", "flags", "group", "review_rank")


class Command(SheetCommand):
    help = "Suggest a mark for each answer in a spreadsheet, learning from the marks that it already has."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--method", choices=METHODS, help="default: adaptive, or sts with no encoder")

    def handle(self, *args: Any, **options: Any) -> None:
        sheet = read_answer_sheet(read_file(options["file"]))
        course = course_of(sheet, options["language"], options["case_sensitive"])
        method, encoder = self.choose(options["method"])
        with self.bar("Scoring", total=len(sheet.table.rows), unit=" answers") as bar:
            columns = columns_of(sheet, suggest(course, method, encoder, bar.update))
        if out := options["out"]:
            save(out, sheet.write(columns, kind_of(out)))
            return
        if isinstance(self.stdout._out, TextIOWrapper):  # whatever the locale, and with CSV's own line ends
            self.stdout.reconfigure(encoding="utf-8", newline="")
        self.stdout.write(sheet.write(columns).decode("utf-8-sig"), ending="")

    def choose(self, asked: str | None) -> tuple[str, Any]:
        method = asked or "adaptive"
        try:
            return method, self.load_encoder() if method in ENCODER_METHODS else None
        except ScoringError as error:
            if asked:
                raise
            self.note(f"{str(error).rstrip('.')}. Scoring by sts instead, so read each suggestion.")
            return "sts", None


def columns_of(sheet: AnswerSheet, suggestions: list[list[Suggestion]]) -> dict[str, tuple[Cell, ...]]:
    cells = {
        answer.index: cells_of(suggestion, question.max_score)
        for question, its_suggestions in zip(sheet.questions, suggestions, strict=True)
        for answer, suggestion in zip(question.answers, its_suggestions, strict=True)
    }
    return dict(zip(COLUMNS, zip(*map(cells.__getitem__, sorted(cells)), strict=True), strict=True))


def cells_of(suggestion: Suggestion, max_score: Decimal) -> tuple[Cell, ...]:
    points = [
        None if credit is None else Decimal(f"{credit * float(max_score):z.3f}")
        for credit in (suggestion.credit, suggestion.low, suggestion.high)
    ]
    return *points, " ".join(suggestion.flags), suggestion.group, suggestion.review_rank
