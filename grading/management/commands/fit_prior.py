from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from courses.formats.answer_sheet import read_answer_sheet
from courses.formats.messages import FormatError
from courses.formats.table import read_file
from grading.management.sheets import SheetCommand, course_of, language_code, save


def file_and_language(text: str) -> tuple[Path, str]:
    path, colon, code = text.rpartition(":")
    return (
        (Path(path), language_code(code))
        if colon and not Path(text).exists() and code.isalpha()
        else (Path(text), "en")
    )


class Command(SheetCommand):
    help = "Fit the prior of the adaptive method to marked spreadsheets, for the encoder in use."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "files",
            nargs="+",
            type=file_and_language,
            metavar="FILE[:LANGUAGE]",
            help="one course each, in the format of grade; English unless named, as in marks.csv:fr",
        )
        parser.add_argument(
            "--out", type=Path, metavar="FILE", help="default: the encoder's folder, where it takes effect"
        )
        parser.add_argument(
            "--any-encoder", action="store_true", help="use no signal that depends on the encoder"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        from grading.scoring.adaptive import read_course
        from grading.scoring.adaptive.fitting import Marked, fit_prior
        from grading.scoring.adaptive.prior import PRIOR

        courses = []
        for path, language in options["files"]:
            try:
                courses.append((path.stem, course_of(read_answer_sheet(read_file(path)), language)))
            except FormatError as error:
                raise CommandError(f"{path}: {error}") from error
        encoder = self.load_encoder()
        total = sum(len(question.answers) for _, course in courses for question in course.questions)
        with self.bar("Reading", total=total, unit=" answers") as bar:
            marked = [
                Marked(name, course, read_course(course, encoder, bar.update)) for name, course in courses
            ]
        prior = fit_prior(marked, None if options["any_encoder"] else encoder.folder)
        out = options["out"] or encoder.folder / PRIOR
        save(out, prior.to_json().encode())
        self.stdout.write(
            f"Fitted {len(prior.signals)} signals to {sum(len(each.marks) for each in marked)} marks: {out}"
        )
