from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from courses.formats.messages import FormatError
from grading.management.sheets import SheetCommand, course_of, language_code, save
from grading.scoring.methods import Progress
from grading.scoring.types import CourseInput

Courses = list[tuple[str, CourseInput]]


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
        parser.add_argument("--ticks", action="store_true", help="fit the prior for a rubric's ticks instead")

    def handle(self, *args: Any, **options: Any) -> None:
        from grading.scoring.adaptive.prior import PRIOR
        from grading.scoring.ticks.prior import TICK_PRIOR

        courses = []
        for path, language in options["files"]:
            try:
                courses.append((path.stem, course_of(self.read(path, language), language)))
            except FormatError as error:
                raise CommandError(f"{path}: {error}") from error
        encoder = self.load_encoder()
        fit, name = (fit_to_ticks, TICK_PRIOR) if options["ticks"] else (fit_to_marks, PRIOR)
        total = sum(len(question.answers) for _, course in courses for question in course.questions)
        with self.bar("Reading", total=total, unit=" answers") as bar:
            text, done = fit(courses, encoder, None if options["any_encoder"] else encoder.folder, bar.update)
        out = options["out"] or encoder.folder / name
        save(out, text.encode())
        self.stdout.write(f"{done}: {out}")


def fit_to_marks(courses: Courses, encoder: Any, folder: Path | None, progress: Progress) -> tuple[str, str]:
    """The prior's file, and what to tell."""
    from grading.scoring.adaptive import read_course
    from grading.scoring.adaptive.fitting import Marked, fit_prior

    marked = [Marked(name, course, read_course(course, encoder, progress)) for name, course in courses]
    prior = fit_prior(marked, folder)
    return (
        prior.to_json(),
        f"Fitted {len(prior.signals)} signals to {sum(len(m.marks) for m in marked)} marks",
    )


def fit_to_ticks(courses: Courses, encoder: Any, folder: Path | None, progress: Progress) -> tuple[str, str]:
    from grading.scoring.adaptive import Adaptive
    from grading.scoring.adaptive.fitting import ticked_questions
    from grading.scoring.ticks.prior import fit_tick_prior

    questions = []
    for _, course in courses:
        questions += ticked_questions(course, Adaptive.of(course, encoder, progress))
    prior = fit_tick_prior(questions, [name for name, _ in courses], folder)
    return prior.to_json(), f"Fitted {len(prior.signals)} signals to the ticks of {len(questions)} questions"
