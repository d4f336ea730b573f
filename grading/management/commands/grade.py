from argparse import ArgumentParser
from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from io import TextIOWrapper
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from courses.formats.answer_sheet import AnswerSheet
from courses.formats.cells import plain
from courses.formats.rubric_cells import join_ticks
from courses.formats.table import Cell
from grading.management.keyed import values_by_key, written_part
from grading.management.opinions import ASK_HELP, ask_model, opinion_columns
from grading.management.sheets import SheetCommand, course_of, kind_of, rubric_of, save
from grading.scoring.faults import each_or_none
from grading.scoring.methods import ENCODER_METHODS, METHODS, suggest
from grading.scoring.rubric.items import most_points
from grading.scoring.types import CourseInput, ScorerOutput, ScoringError

COLUMNS = ("auto_score", "low", "high", "flags", "group", "review_rank", "suggestion", "risk")
TICKS_COLUMN = "auto_ticks"  # only in a file that has a rubric


class Command(SheetCommand):
    help = "Suggest a mark for each answer in a spreadsheet, learning from the marks that it already has."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--method", choices=METHODS, help="default: adaptive, or sts with no encoder")
        parser.add_argument(
            "--no-entailment",
            action="store_true",
            help="skip the slower search for contradictions in English",
        )
        parser.add_argument("--ask-model", action="store_true", help=ASK_HELP)

    def handle(self, *args: Any, **options: Any) -> None:
        sheet = self.read(options["file"], options["language"])
        method, encoder = self.choose(options["method"])
        self.note_rubrics(sheet, method)
        columns = [*COLUMNS, TICKS_COLUMN] if any(each.rubric for each in sheet.questions) else [*COLUMNS]
        if options["ask_model"]:
            if method != "adaptive":
                raise CommandError("Only the method adaptive uses opinions, so the model was not asked.")
            sheet = ask_model(self, sheet, options["language"], options["case_sensitive"])

        def grade(readable: AnswerSheet) -> dict[int, tuple[Cell, ...]]:
            course = course_of(readable, options["language"], options["case_sensitive"], options["step"])
            with self.bar("Scoring", total=readable.size, unit=" answers") as bar:
                suggestions = suggest(course, method, encoder, bar.update)
            if method == "adaptive" and not options["no_entailment"]:
                suggestions = self.flag_contradictions(course, suggestions)
            return values_of(readable, suggestions)

        values = values_if_failed(sheet) | values_by_key(sheet, options["language"])
        if (written := written_part(sheet)).questions:
            values |= self.score_readable(grade, written, [method], encoder, options)
        if options["ask_model"]:
            headers, opinions = opinion_columns(sheet)
            columns = [*headers, *columns]
            values = {index: (*opinions[index], *own) for index, own in values.items()}
        if out := options["out"]:
            save(out, sheet.write(columns, values, kind_of(out)))
            return
        if isinstance(self.stdout._out, TextIOWrapper):  # whatever the locale, and with CSV's own line ends
            self.stdout.reconfigure(encoding="utf-8", newline="")
        self.stdout.write(sheet.write(columns, values).decode("utf-8-sig"), ending="")

    def choose(self, asked: str | None) -> tuple[str, Any]:
        method = asked or "adaptive"
        try:
            return method, self.load_encoder() if method in ENCODER_METHODS else None
        except ScoringError as error:
            if asked:
                raise
            self.note(f"{str(error).rstrip('.')}. Scoring by sts instead, so read each suggestion.")
            return "sts", None

    def note_rubrics(self, sheet: AnswerSheet, method: str) -> None:
        for question in sheet.questions:
            rubric = rubric_of(question)
            if rubric and method != "adaptive":
                self.note(f"Only adaptive reads rubrics, so {TICKS_COLUMN} is empty.")
                return
            if rubric and (most := most_points(rubric)) < rubric.maximum:
                self.note(
                    f"Row {question.answers[0].row}: The rubric adds up to {plain(most)} of "
                    f"{plain(rubric.maximum)} points, so its ticks never give full marks."
                )

    def flag_contradictions(
        self, course: CourseInput, suggestions: list[list[ScorerOutput]]
    ) -> list[list[ScorerOutput]]:
        from grading.scoring import entailment

        home = entailment.home(settings.ENCODER, settings.MODELS_DIR)
        if not home or course.language not in entailment.LANGUAGES:
            return suggestions
        if not any(map(entailment.about_to_pass, course.questions, suggestions)):
            return suggestions
        load = partial(entailment.load_entailment, home)
        try:
            entailment.repair(settings.ENCODER, home, load)
            model = load()
        except ScoringError as error:
            self.note(f"{str(error).rstrip('.')}. Flagging by the rules alone.")
            return suggestions

        def flagged(indexes: Sequence[int]) -> list[list[ScorerOutput]]:
            return [
                entailment.with_contradictions(model, course.questions[at], suggestions[at]) for at in indexes
            ]

        with self.bar("Looking for contradictions", iterable=range(len(suggestions))) as bar:
            return [each_or_none(flagged, [at])[0] or suggestions[at] for at in bar]


def values_if_failed(sheet: AnswerSheet) -> dict[int, tuple[Cell, ...]]:
    """An answer that cannot be scored keeps its mark if it has one, and never gets zero."""
    values: dict[int, tuple[Cell, ...]] = {}
    for question in sheet.questions:
        for answer in question.answers:
            flags, risk = ("needs-review", 1) if answer.score is None else ("", 0)
            values[answer.index] = (answer.score, None, None, flags, None, None, answer.score, risk, "")
    return values


def values_of(sheet: AnswerSheet, suggestions: list[list[ScorerOutput]]) -> dict[int, tuple[Cell, ...]]:
    return {
        answer.index: cells_of(suggestion, question.max_score)
        for question, its_suggestions in zip(sheet.questions, suggestions, strict=True)
        for answer, suggestion in zip(question.answers, its_suggestions, strict=True)
    }


def cells_of(suggestion: ScorerOutput, max_score: Decimal) -> tuple[Cell, ...]:
    credit, low, high, mark = (
        None if each is None else Decimal(f"{each * float(max_score):z.3f}")
        for each in (suggestion.credit, suggestion.low, suggestion.high, suggestion.mark)
    )
    flags, risk = " ".join(suggestion.flags), Decimal(f"{suggestion.risk:.3f}")
    ticks = join_ticks(tick.item for tick in suggestion.ticks if tick.is_ticked) if suggestion.ticks else ""
    return credit, low, high, flags, suggestion.group, suggestion.review_rank, mark, risk, ticks
