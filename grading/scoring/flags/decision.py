"""The second stage: which doubts still stand, given the marks so far."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from grading.scoring.flags.finding import STANCES, Finding
from grading.scoring.flags.order import crossings
from grading.scoring.flags.standard import Doubt
from grading.scoring.types import Flag

FULL_MARK = 0.999
LOOKS_RIGHT = 0.25  # an answer with less credit than this has misled no one
MOST_MODELS = 4  # full-mark wordings of one topic that an answer is compared with

_RANK = {flag: rank for rank, flag in enumerate(Flag)}


def decide(
    findings: Sequence[Finding],
    marks: Sequence[float | None],
    credits: Sequence[float],
    muted: Collection[Flag] = frozenset(),
) -> list[tuple[Flag, ...]]:
    """The flags of each answer to one question. An answer that a person has marked has none."""
    votes: Counter[Doubt] = Counter()  # above 0 where the marker does not mind that difference
    models: dict[int, dict[tuple[object, ...], Finding]] = defaultdict(dict)
    for finding, mark in zip(findings, marks, strict=True):
        if mark is not None and (mark >= FULL_MARK or mark < 0.5):
            for doubt in finding.doubts:
                votes[doubt] += 1 if mark >= FULL_MARK else -1
            if mark >= FULL_MARK and len(models[finding.topic]) < MOST_MODELS:
                models[finding.topic][finding.stance, finding.order] = finding

    def flags(finding: Finding) -> tuple[Flag, ...]:
        raised = {doubt[0] for doubt in finding.doubts if votes[doubt] <= 0}
        if not raised and finding.topic in models:
            raised = min(
                (set(_differences(finding, model)) for model in models[finding.topic].values()), key=len
            )
        return tuple(sorted(raised.difference(muted), key=_RANK.__getitem__))

    return [
        flags(finding)
        if mark is None and credit >= LOOKS_RIGHT and (finding.doubts or finding.topic in models)
        else ()
        for finding, mark, credit in zip(findings, marks, credits, strict=True)
    ]


def _differences(finding: Finding, model: Finding) -> Iterator[Flag]:
    """How an answer departs from a full-mark answer that has the same terms."""
    differing = []
    for flag, ours, theirs in zip(STANCES, finding.stance, model.stance, strict=True):
        if ours != theirs and (flag not in (Flag.NUMBER, Flag.SYMBOL) or (ours and theirs)):
            differing.append(flag)
    if finding.order != model.order and finding.is_one_clause and model.is_one_clause:
        places = [place for term in finding.order if (place := model.order.find(term)) >= 0]
        if any(crossings(places)):
            differing.append(Flag.SWAPPED)
    # Two reversals undo each other: "not lighter", or the passive with its two sides exchanged.
    reversals = [flag for flag in differing if flag not in (Flag.NUMBER, Flag.SYMBOL)]
    yield from (flag for flag in differing if flag not in reversals or len(reversals) % 2)
