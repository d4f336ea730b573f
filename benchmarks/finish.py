"""How much must be read, by the protocol `finish`, with each set's prior fitted to the other four."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from benchmarks.accuracy import LANGUAGES, DataSet, data_sets
from benchmarks.report import publish
from grading.scoring.adaptive import Adaptive
from grading.scoring.finish import Finished, finish
from grading.scoring.stopping import Target

CLASSES, STUDENTS, QUESTIONS = 20, 30, 4
NEW_COURSE = ("10.2_TC", "10.3_TC", "11.3_SDN", "6.2_IPP")  # paragraphs, from saf_en

Ends = dict[Target, Finished]


def finish_part(data: DataSet, indexes: Sequence[int], students: np.random.Generator | None = None) -> Ends:
    """Some of a set's questions as a course of their own, with all of their answers or a random class's."""
    questions = [data.course.questions[at] for at in indexes]
    if students:
        questions = [
            replace(q, answers=[q.answers[at] for at in students.permutation(len(q.answers))[:STUDENTS]])
            for q in questions
        ]
    course = replace(data.course, questions=questions)
    return finish(
        course, Adaptive(course, [data.features[at] for at in indexes], data.adaptive.prior).suggest
    )


def share(part: float, whole: int) -> float:
    return part / whole if whole else 0


def row(title: str, shares: Sequence[Sequence[float]]) -> list[str]:
    """A cell for each set, and one for their mean."""
    return [title, *(" / ".join(f"{x:.1%}" for x in cell) for cell in (*shares, np.mean(shares, axis=0)))]


def finish_table(name: str, ends: Sequence[Ends]) -> None:
    titles = {target: f"Target {target}%" for target in Target} | {Target.FULL_MARKS: "Only full marks"}
    rows = []
    for target, title in titles.items():
        own = [each[target] for each in ends]
        rows.append(
            row(f"{title}: read / really off", [(e.read / e.answers, e.off / e.answers) for e in own])
        )
    five = [each[Target.FIVE] for each in ends]
    rows += [
        row("At 5%: expected off", [[e.expected_off / e.answers] for e in five]),
        row("At 5%: read, counting equal answers too", [[(e.read + e.copied) / e.answers] for e in five]),
        row("At 5%: unread that are exact", [[share(e.exact, e.accepted)] for e in five]),
        row(
            "At 5%: unread full marks that lose points",
            [[share(e.lose_points, e.deserve_full)] for e in five],
        ),
    ]
    publish(name, ["", *LANGUAGES, "Mean"], rows)


def small_table(sets: dict[str, DataSet]) -> None:
    def cells(title: str, courses: Sequence[Ends]) -> list[object]:
        def mean(target: Target) -> str:
            own = [each[target] for each in courses]
            return (
                f"{fmean(e.read / e.answers for e in own):.0%} / {fmean(e.off / e.answers for e in own):.1%}"
            )

        off = [each[Target.FIVE].off / each[Target.FIVE].answers for each in courses]
        over = f"{sum(each > 0.06 for each in off)} of {len(off)}"
        return [title, mean(Target.FIVE), over, f"{max(off):.1%}", mean(Target.TWO)]

    rows = []
    for name, data in sets.items():
        random = np.random.default_rng(0)
        draws = [random.permutation(len(data.questions))[:QUESTIONS].tolist() for _ in range(CLASSES)]
        rows.append(cells(f"{name}, classes of {STUDENTS}", [finish_part(data, at, random) for at in draws]))
    saf = sets["saf_en"]
    new_course = finish_part(saf, [saf.question_ids.index(each) for each in NEW_COURSE])
    rows.append(cells(f"saf_en {', '.join(NEW_COURSE)}, all 96 students", [new_course]))
    header = ["", "Target 5%: read / really off", "Over 6% off", "Worst", "Target 2%: read / really off"]
    publish("finish-small", header, rows)


def main() -> None:
    sets = data_sets()
    finish_table("finish", [finish(each.course, each.adaptive.suggest) for each in sets.values()])
    quarters = [(each, range(len(each.questions) * 3 // 4, len(each.questions))) for each in sets.values()]
    finish_table("finish-last-quarter", [finish_part(*each) for each in quarters])
    small_table(sets)


if __name__ == "__main__":
    main()
