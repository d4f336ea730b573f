"""Invented answers with the flag that each deserves."""

from pathlib import Path
from typing import NamedTuple

from grading.scoring.flags import decide, examine
from grading.scoring.types import ReferenceInput


class Probe(NamedTuple):
    language: str
    question: str
    reference: str
    expected: str  # "right", or a flag
    answer: str

    def flags(self):
        """With no marks, and supposing that the answer fooled the scorer."""
        findings = examine(self.question, [ReferenceInput(self.reference)], [self.answer], self.language)
        return decide(findings, [None], [1.0])[0]


def read_probes(name):
    probes = []
    for line in Path(__file__).with_name(name).read_text("utf-8").splitlines():
        if line.startswith("# "):
            heading = line[2:].split(" | ")
        elif not line.startswith(";"):
            probes.append(Probe(*heading, *line.split(" | ")))
    return probes
