"""What `grade` and `evaluate` share: a spreadsheet as a course to score, and their common options."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from courses.formats.answer_sheet import AnswerSheet
from courses.formats.messages import FormatError
from courses.formats.sheet_questions import SheetQuestion
from grading.scoring.types import Answer, Course, Question, Reference, ScoringError

KINDS = ("csv", "tsv", "xlsx")


def course_of(sheet: AnswerSheet, language: str = "en", case_sensitive: bool = False) -> Course:
    return Course([_question(question, case_sensitive) for question in sheet.questions], language)


def _question(question: SheetQuestion, case_sensitive: bool) -> Question:
    return Question(
        question.text,
        [Reference(each.text, float(each.credit)) for each in question.references],
        [
            Answer(each.text, None if each.score is None else float(each.score / question.max_score))
            for each in question.answers
        ],
        case_sensitive,
    )


class SheetCommand(BaseCommand):
    """A command on a spreadsheet of answers. It needs no database, and fails in one line."""

    requires_system_checks: list[str] = []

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
        parser.add_argument("--out", type=output_file, metavar="FILE", help="a .csv, .tsv or .xlsx to write")

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except (FormatError, ScoringError) as error:
            raise CommandError(str(error)) from error

    def load_encoder(self) -> Any:
        from grading.scoring.encoder import load_encoder, prepare

        with self.bar("Downloading the encoder", unit="B", unit_scale=True, delay=1) as bar:

            def downloaded(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            prepare(settings.ENCODER, settings.MODELS_DIR, downloaded)
        return load_encoder(settings.ENCODER, settings.MODELS_DIR)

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
