"""What `grade` and `evaluate` share: a spreadsheet as a course to score, and their common options."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from courses.formats.answer_sheet import AnswerSheet, read_answer_sheet
from courses.formats.messages import FormatError
from courses.formats.sheet_questions import SheetAnswer, SheetQuestion
from courses.formats.table import read_file
from grading.scoring.faults import Attempt, unreadable_answers, unreadable_parts
from grading.scoring.methods import suggest
from grading.scoring.rubric.items import ItemInput, Rubric, points_of
from grading.scoring.stopping import FEWEST_MARKS
from grading.scoring.types import (
    AnswerInput,
    CourseInput,
    OpinionInput,
    QuestionInput,
    ReferenceInput,
    ScoringError,
)

KINDS = ("csv", "tsv", "xlsx")
Result = TypeVar("Result")


def read_sheet(path: Path, language: str = "en") -> AnswerSheet:
    """An answer with ticks and no score has their sum as its mark."""
    sheet = read_answer_sheet(read_file(path), language)
    for question in sheet.questions:
        rubric = rubric_of(question)
        for at, answer in enumerate(question.answers):
            if rubric and answer.ticks is not None and answer.score is None:
                question.answers[at] = replace(answer, score=points_of(rubric, answer.ticks))
    return sheet


def rubric_of(question: SheetQuestion) -> Rubric[Decimal] | None:
    """An item's id is its number in the cell."""
    if not question.rubric:
        return None
    numbered = enumerate(question.rubric.items, start=1)
    items = [ItemInput(number, item.text, item.points, item.group) for number, item in numbered]
    return Rubric(items, question.max_score, question.rubric.caps)


def course_of(
    sheet: AnswerSheet, language: str = "en", case_sensitive: bool = False, step: Decimal | None = None
) -> CourseInput:
    """`step` is in points. By default it is the one that the sheet's marks show."""
    steps = [step] * len(sheet.questions) if step else marking_steps(sheet.questions)
    if not step and sum(a.score is not None for q in sheet.questions for a in q.answers) < FEWEST_MARKS:
        steps = [min(each, Decimal("0.5")) for each in steps]  # a few marks fit a coarse step by chance
    questions = [
        replace(question_of(question, case_sensitive), step=float(its_step / question.max_score))
        for question, its_step in zip(sheet.questions, steps, strict=True)
    ]
    return CourseInput(questions, language)


def marking_steps(questions: Sequence[SheetQuestion]) -> list[Decimal]:
    """Each question's step in points: the coarsest that fits every mark in the file, or 0 if none does."""
    marks = {(answer.score or Decimal(0), q.max_score) for q in questions for answer in q.answers}
    part_marks = [score for score, most in marks if score not in (0, most)]
    if not part_marks:
        return [question.max_score for question in questions]
    steps = map(Decimal, ("1", "0.5", "0.25"))
    fitting = (step for step in steps if all(score % step == 0 for score in part_marks))
    return [next(fitting, Decimal(0))] * len(questions)


def question_of(question: SheetQuestion, case_sensitive: bool) -> QuestionInput:
    return QuestionInput(
        question.text,
        [ReferenceInput(each.text, float(each.credit)) for each in question.references],
        [_answer(each, question) for each in question.answers],
        case_sensitive,
        rubric=rubric.in_credits() if (rubric := rubric_of(question)) else None,
    )


def _answer(answer: SheetAnswer, question: SheetQuestion) -> AnswerInput:
    mark = None if answer.score is None else float(answer.score / question.max_score)
    opinion = None
    if answer.opinion is not None:
        opinion = OpinionInput(float(answer.opinion / question.max_score), answer.opinion_ticks)
    if answer.ticks is None or not question.rubric:
        return AnswerInput(answer.text, mark, opinion=opinion)
    every = frozenset(range(1, len(question.rubric.items) + 1))
    return AnswerInput(answer.text, mark, answer.ticks, every - answer.ticks, opinion)


class SheetCommand(BaseCommand):
    """A command on a spreadsheet of answers. It needs no database, and fails in one line."""

    requires_system_checks: list[str] = []

    def read(self, path: Path, language: str) -> AnswerSheet:
        sheet = read_sheet(path, language)
        for message in sheet.notes:
            self.note(str(message))
        return sheet

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="CSV, TSV, xlsx or ods, with a row for each answer")
        parser.add_argument(
            "--language",
            type=language_code,
            default="en",
            metavar="CODE",
            help="of the answers (default: en)",
        )
        parser.add_argument("--case-sensitive", action="store_true", help="for code and formulas")
        parser.add_argument(
            "--step",
            type=step_size,
            metavar="POINTS",
            help="between marks (default: as the file's marks show)",
        )
        parser.add_argument("--out", type=output_file, metavar="FILE", help="a .csv, .tsv or .xlsx to write")

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except (FormatError, ScoringError) as error:
            raise CommandError(str(error)) from error

    def load_encoder(self) -> Any:
        from grading.scoring.encoder import load_encoder, repair

        load = partial(load_encoder, settings.ENCODER, settings.MODELS_DIR)
        with self.bar("Downloading the encoder", unit="B", unit_scale=True, delay=1) as bar:

            def downloaded(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            repair(settings.ENCODER, settings.MODELS_DIR, load, downloaded)
        return load()

    def score_readable(
        self,
        work: Callable[[AnswerSheet], Result],
        sheet: AnswerSheet,
        methods: Sequence[str],
        encoder: Any,
        options: Mapping[str, Any],
    ) -> Result:
        """The work on the whole sheet or, if that fails, on the texts that can be scored."""
        try:
            return work(sheet)
        except ScoringError:
            raise
        except Exception:
            return work(self.readable_part(sheet, methods, encoder, options))

    def readable_part(
        self, sheet: AnswerSheet, methods: Sequence[str], encoder: Any, options: Mapping[str, Any]
    ) -> AnswerSheet:
        """The sheet without the texts on which a method fails. A note names the row of each."""

        def attempt(question: QuestionInput) -> None:
            for method in methods:
                with suppress(ScoringError):  # such as too few marks, which is no fault of a text
                    suggest(CourseInput([question], options["language"]), method, encoder)

        questions = [
            self.readable_question(each, attempt, options["case_sensitive"]) for each in sheet.questions
        ]
        if not any(question.answers for question in questions):
            raise CommandError("Scoring failed on every answer.")
        return replace(sheet, questions=[question for question in questions if question.answers])

    def readable_question(
        self, question: SheetQuestion, attempt: Attempt, case_sensitive: bool
    ) -> SheetQuestion:
        parts = unreadable_parts(question_of(question, case_sensitive), attempt)
        for text in parts:
            what = "question" if text == question.text else "reference"
            self.note(
                f"Row {question.answers[0].row}: Scoring failed on the {what} {text[:60]!r}, "
                "so the suggestions do not use it."
            )
        question = replace(
            question,
            text="" if question.text in parts else question.text,
            references=tuple(each for each in question.references if each.text not in parts),
        )
        failed = set(unreadable_answers(question_of(question, case_sensitive), attempt))
        for answer in question.answers:
            if answer.text in failed:
                self.note(f"Row {answer.row}: Scoring failed on the answer, so it has no suggestion.")
        return replace(question, answers=[each for each in question.answers if each.text not in failed])

    @contextmanager
    def bar(self, title: str, **options: Any) -> Iterator[Any]:
        """A progress bar, drawn only on a terminal."""
        from tqdm import tqdm

        with tqdm(desc=title, file=self.stderr._out, disable=None, leave=False, **options) as bar:
            yield bar

    def note(self, line: str) -> None:
        self.stderr.write(line, self.style.WARNING)


def language_code(text: str) -> str:
    if match := re.fullmatch(r"([a-z]{2})(?:[-_]\w+)*|(?!eng|fra|fre|ind)([a-z]{3})", text.strip().lower()):
        return match[1] or match[2]
    raise ArgumentTypeError(f"{text!r} is not a language code such as en, fr or id")


def step_size(text: str) -> Decimal:
    if not 0.001 <= (points := float(text.replace(",", "."))) <= 1e6:
        raise ArgumentTypeError("must be a positive number of points")
    return Decimal(str(points))


def output_file(text: str) -> Path:
    """Checked before the work, so that none is wasted."""
    path = Path(text)
    if kind_of(path) not in KINDS:
        raise ArgumentTypeError(f"{text} must end in .csv, .tsv or .xlsx")
    if not path.parent.is_dir():
        raise ArgumentTypeError(f"there is no folder {path.parent}")
    return path


def kind_of(path: str | Path) -> str:
    return Path(path).suffix[1:].lower()


def save(path: str | Path, data: bytes) -> None:
    """Whole or not at all, since the file to write may be the one that was read."""
    target = Path(path).resolve()
    partial = target.with_name(f".{target.name}.partial")
    try:
        partial.touch(target.stat().st_mode if target.exists() else 0o666)
        partial.write_bytes(data)
        partial.replace(target)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
