from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from django.core.management.base import CommandError

from courses.formats.answer_sheet import AnswerSheet
from courses.formats.table import write_table
from grading.management.evaluation import Evaluation, Figures, Part, finish_figures, finish_sentence
from grading.management.keyed import written_part
from grading.management.opinions import ASK_HELP, ask_model, opinion_columns
from grading.management.sheets import SheetCommand, course_of, kind_of, output_file, save
from grading.scoring.finish import Finished, finish
from grading.scoring.methods import ENCODER_METHODS, METHODS, Scorer, scorer
from grading.scoring.protocols import PROTOCOLS, baselines, has_opinions, runs, without_opinions
from grading.scoring.stopping import Target
from grading.scoring.tick_protocol import MARKS_SHOWN, has_ticks, tick_runs
from grading.scoring.types import CourseInput, ScorerOutput, ScoringError

DEFAULT_METHODS = ("adaptive", "svm", "sts", "sts-paper", "cosine")
LEVELS = ("pooled", "assignment", "question")
GRADERS = "graders"
FINISH = "finish"
TICKS = "ticks"
LOCAL = "adaptive, no opinions"
EVERY_PROTOCOL = (*PROTOCOLS, TICKS, FINISH)
# Comparing the methods on a large file takes minutes, since `svm` trains in quadratic time.
MOST_TO_COMPARE = 3000  # answers, unless the comparison is asked for
LARGE_FILE_PROTOCOLS = ("cold", "five", TICKS, FINISH)
TITLES = {
    **PROTOCOLS,
    **{
        f"{TICKS}-{n}": f"the marks and ticks of {n} random answers of each question shown"
        for n in MARKS_SHOWN
    },
    GRADERS: "how far two people agree",
}
HEADINGS = {
    "count": "answers",
    "pearson": "r",
    "mae": "MAE",
    "rmse": "RMSE",
    "rmse_noise": "±",
    "bias": "bias",
    "kappa": "kappa",
    "accuracy": "exact",
    "coverage": "in range",
    "pearson_grader1": "r grader1",
    "pearson_grader2": "r grader2",
    "pearson_no_rubric": "r without rubric",
    "ticks_right": "ticks right",
    "ticks_commonest": "commonest right",
    "read": "read",
    "off": "off",
    "expected_off": "expected off",
    "lose_points": "lose points",
}


class MeasuredResult(NamedTuple):
    protocol: str
    method: str
    part: Part
    figures: Figures


class Command(SheetCommand):
    help = "Measure the scoring methods against the marks in a fully marked spreadsheet."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        several: dict[str, Any] = {"nargs": "+", "action": "extend", "metavar": "NAME"}
        parser.add_argument("--method", choices=METHODS, help=f"any of {', '.join(METHODS)}", **several)
        parser.add_argument(
            "--protocol", choices=EVERY_PROTOCOL, help=f"any of {', '.join(EVERY_PROTOCOL)}", **several
        )
        parser.add_argument(
            "--by", choices=LEVELS[1:], help="also print by assignment or question", **several
        )
        parser.add_argument(
            "--ask-model", type=output_file, metavar="FILE", help=f"{ASK_HELP}, and write them all to FILE"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        whole = self.read(options["file"], options["language"])
        sheet = written_part(whole)
        if not sheet.questions:
            raise CommandError("Every question has an answer key, so there is nothing to measure.")
        if with_key := len(whole.questions) - len(sheet.questions):
            self.note(f"Questions with an answer key are left out: {with_key}.")
        require_marks(sheet)
        methods, encoder = self.choose(options["method"])
        protocols = options["protocol"] or EVERY_PROTOCOL
        if encoder and sheet.size > MOST_TO_COMPARE and not (options["method"] or options["protocol"]):
            methods, protocols = ["adaptive"], LARGE_FILE_PROTOCOLS
            self.note(
                f"The file has over {MOST_TO_COMPARE:,} answers, so only adaptive is measured, under fewer "
                f"protocols. For everything, add --method {' '.join(DEFAULT_METHODS)}"
            )
        if file := options["ask_model"]:
            if "adaptive" not in methods:
                raise CommandError("Only the method adaptive uses opinions, so the model was not asked.")
            whole = ask_model(self, whole, options["language"], options["case_sensitive"])
            save(file, whole.write(*opinion_columns(whole), kind_of(file)))
            sheet = written_part(whole)
        printed = ["pooled", *(options["by"] or ())]
        levels = LEVELS if options["out"] else printed

        def evaluate(
            readable: AnswerSheet,
        ) -> tuple[AnswerSheet, list[MeasuredResult], dict[str, dict[Target, Finished]]]:
            course = course_of(readable, options["language"], options["case_sensitive"], options["step"])
            scorers = dict(self.scorers(course, methods, encoder, readable.size))
            if "adaptive" in scorers and has_opinions(course):
                scorers[LOCAL] = lambda shown: scorers["adaptive"](without_opinions(shown))
            evaluation = Evaluation(readable, options["step"])
            compared = [protocol for protocol in protocols if protocol in PROTOCOLS]
            results = list(self.measure(evaluation, course, scorers, compared, levels))
            if TICKS in protocols and (options["protocol"] or has_ticks(course)):
                results += self.measure_ticks(evaluation, course, scorers, levels)
            finished = self.play_finish(course, scorers) if FINISH in protocols else {}
            if not finished and not any(result.method in scorers for result in results):
                raise ScoringError("No method could be measured.")
            results += [
                MeasuredResult(GRADERS, "grader1, grader2", *each) for each in evaluation.of_graders(levels)
            ]
            return readable, results, finished

        sheet, results, finished = self.score_readable(evaluate, sheet, methods, encoder, options)
        self.stdout.write(
            f"Answers: {sheet.size}. Questions: {len(sheet.questions)}. Marks are scaled to 0–5."
        )
        for protocol, its_results in groupby(results, lambda result: result.protocol):
            self.stdout.write(f"\n{protocol}: {TITLES[protocol]}")
            shown = [each for each in its_results if each.part.level in printed and each.figures["count"]]
            self.stdout.write(text_table(shown) if shown else "There are too few answers to hide any.")
        if finished:
            self.stdout.write(
                f"\n{FINISH}: how much you would have had to read, following the review order.\n"
                'A mark is "off" when it is more than a fifth of the points from yours. '
                "Equal answers are read once."
            )
        for method, ends in finished.items():
            if method == LOCAL:
                self.stdout.write("\nThe same without the language model's opinions:")
            for target, each in ends.items():
                self.stdout.write(finish_sentence(target, each))
                results.append(MeasuredResult(FINISH, method, Part("target", target), finish_figures(each)))
        if out := options["out"]:
            header = ["protocol", "method", "level", "name", *HEADINGS]
            rows = [[each.protocol, each.method, *each.part, *numbers(each.figures)] for each in results]
            save(out, write_table(header, rows, kind_of(out)))

    def choose(self, asked: Sequence[str] | None) -> tuple[list[str], Any]:
        methods, encoder = list(dict.fromkeys(asked or DEFAULT_METHODS)), None
        if set(methods) & set(ENCODER_METHODS):
            try:
                encoder = self.load_encoder()
            except ScoringError as error:
                if asked:
                    raise
                self.note(f"{str(error).rstrip('.')}. Measuring only the methods that need none.")
                methods = [method for method in methods if method not in ENCODER_METHODS]
        return methods, encoder

    def scorers(
        self, course: CourseInput, methods: Sequence[str], encoder: Any, size: int
    ) -> Iterator[tuple[str, Scorer]]:
        for method in methods:
            with self.bar(method, total=size, unit=" answers") as bar:
                try:
                    yield method, scorer(course, method, encoder, bar.update)
                except ScoringError as error:
                    self.note(str(error))

    def play_finish(
        self, course: CourseInput, scorers: dict[str, Scorer]
    ) -> dict[str, dict[Target, Finished]]:
        if "adaptive" not in scorers:
            self.note(f"{FINISH}: only adaptive knows its risks. With another method, read every answer.")
            return {}
        with self.bar("Marking in the review order", unit=" refreshes") as bar:

            def counted(method: str, shown: CourseInput) -> list[list[ScorerOutput]]:
                bar.update()
                return scorers[method](shown)

            methods = [method for method in ("adaptive", LOCAL) if method in scorers]
            return {method: finish(course, partial(counted, method)) for method in methods}

    def measure_ticks(
        self, evaluation: Evaluation, course: CourseInput, scorers: dict[str, Scorer], levels: Sequence[str]
    ) -> Iterator[MeasuredResult]:
        if "adaptive" not in scorers or not has_ticks(course):
            self.note(
                f"{TICKS}: this needs the method adaptive, and a file with the columns rubric and ticks."
            )
            return
        for count in MARKS_SHOWN:
            its_runs = list(tick_runs(course, scorers["adaptive"], count))
            for part, figures in evaluation.of_ticks(its_runs, levels):
                yield MeasuredResult(f"{TICKS}-{count}", "adaptive", part, figures)

    def measure(
        self,
        evaluation: Evaluation,
        course: CourseInput,
        scorers: dict[str, Scorer],
        protocols: Iterable[str],
        levels: Sequence[str],
    ) -> Iterator[MeasuredResult]:
        scorers = scorers | baselines(course)
        jobs = [(protocol, method) for protocol in dict.fromkeys(protocols) for method in scorers]
        with self.bar("Measuring", iterable=jobs) as bar:
            for protocol, method in bar:
                try:
                    its_runs = list(runs(protocol, course, scorers[method]))
                except ScoringError as error:
                    self.note(f"{protocol}: {error}")
                else:
                    yield from (
                        MeasuredResult(protocol, method, *each)
                        for each in evaluation.of_method(its_runs, levels)
                    )


def require_marks(sheet: AnswerSheet) -> None:
    if rows := [a.row for question in sheet.questions for a in question.answers if a.score is None]:
        raise CommandError(f"Row {min(rows)}: There is no score, and evaluate needs a mark for every answer.")


def numbers(figures: Figures) -> list[Decimal | None]:
    return [
        None if (value := figures.get(name)) is None else Decimal(f"{value:z.{0 if name == 'count' else 3}f}")
        for name in HEADINGS
    ]


def text_table(results: list[MeasuredResult]) -> str:
    """Pooled rows first, then each part's, with the columns that have a figure."""
    parts = {part: place for place, part in enumerate(dict.fromkeys(result.part for result in results))}
    results = sorted(results, key=lambda result: (LEVELS.index(result.part.level), parts[result.part]))
    labels = ["", *(f"{each.part.level} {each.part.name}: {each.method}" for each in results)]
    labels = [label.removeprefix("pooled : ") for label in labels]
    width = max(map(len, labels))
    lines = [label.ljust(width) for label in labels]
    for heading, *values in zip(HEADINGS.values(), *(numbers(each.figures) for each in results), strict=True):
        if any(value is not None for value in values):
            cells = [heading, *("-" if value is None else str(value) for value in values)]
            width = max(map(len, cells))
            lines = [f"{line}  {cell:>{width}}" for line, cell in zip(lines, cells, strict=True)]
    return "\n".join(lines)
