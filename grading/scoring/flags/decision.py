"""The second stage: which doubts still stand, given the marks so far."""

from collections import Counter
from collections.abc import Collection, Sequence

from grading.scoring.flags.finding import Finding
from grading.scoring.flags.standard import Doubt
from grading.scoring.types import Flag

FULL_MARK = 0.999
LOOKS_RIGHT = 0.25  # an answer with less credit than this has misled no one


def decide(
    findings: Sequence[Finding],
    marks: Sequence[float | None],
    credits: Sequence[float],
    muted: Collection[Flag] = frozenset(),
) -> list[tuple[Flag, ...]]:
    """The flags of each answer to one question. An answer that a person has marked has none."""
    votes: Counter[Doubt] = Counter()  # above 0 where the marker does not mind that difference
    for finding, mark in zip(findings, marks, strict=True):
        if mark is not None and mark >= FULL_MARK:
            votes.update(finding.doubts)
        elif mark is not None and mark < 0.5:
            votes.subtract(finding.doubts)

    flags: list[tuple[Flag, ...]] = []
    for finding, mark, credit in zip(findings, marks, credits, strict=True):
        if not finding.doubts or mark is not None or credit < LOOKS_RIGHT:
            flags.append(())
            continue
        raised = {doubt[0] for doubt in finding.doubts if votes[doubt] <= 0}
        flags.append(tuple(flag for flag in Flag if flag in raised and flag not in muted))
    return flags
