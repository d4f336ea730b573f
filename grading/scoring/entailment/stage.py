"""What the entailment model's probabilities do to findings and suggestions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from grading.scoring.equality import wording_key
from grading.scoring.exact import answer_keys, known_credits
from grading.scoring.flags import ENTAILMENT_DOUBT, Finding, decide, examine
from grading.scoring.flags.decision import LOOKS_RIGHT
from grading.scoring.types import Flag, QuestionInput, ReferenceInput, ScorerOutput

if TYPE_CHECKING:
    from grading.scoring.entailment.runtime import Entailment

LANGUAGES = frozenset(["en"])
SURE = 0.9  # the probability of a contradiction that raises the flag
MOST_REFERENCES = 4  # that are read, best first


def reread(
    model: "Entailment", references: Sequence[ReferenceInput], texts: Sequence[str], features: Sequence[bytes]
) -> list[bytes]:
    """The texts' stored features, each the same as before unless the model finds a contradiction."""
    from grading.scoring.adaptive.features import Features

    stored = [Features.from_bytes(bytes(data)) for data in features]
    findings = doubted(model, references, texts, [Finding.from_bytes(each.finding) for each in stored])
    return [
        each._replace(finding=finding.to_bytes()).to_bytes()
        for each, finding in zip(stored, findings, strict=True)
    ]


def doubted(
    model: "Entailment",
    references: Sequence[ReferenceInput],
    texts: Sequence[str],
    findings: Sequence[Finding],
) -> list[Finding]:
    """The findings, with a doubt added to each undoubted answer that contradicts every credited reference."""
    credited = sorted((each for each in references if each.credit > 0), key=lambda each: -each.credit)
    settled = {"", *(wording_key(each.text) for each in references)}
    # Equal answers have one key, and so one result.
    keys = [wording_key(text) for text in texts]
    suspects = {key for key, finding in zip(keys, findings, strict=True) if not finding.doubts} - settled
    for reference in credited[:MOST_REFERENCES]:
        asked = sorted(suspects)
        stated = wording_key(reference.text)
        probabilities = model.contradiction([(key, stated) for key in asked])
        suspects = {key for key, probability in zip(asked, probabilities, strict=True) if probability > SURE}
    return [
        finding._replace(doubts=(ENTAILMENT_DOUBT,))
        if credited and key in suspects and not finding.doubts
        else finding
        for key, finding in zip(keys, findings, strict=True)
    ]


def with_contradictions(
    model: "Entailment", question: QuestionInput, suggestions: Sequence[ScorerOutput]
) -> list[ScorerOutput]:
    """A question's finished suggestions with the new flags, for a caller that keeps no findings."""
    keys = answer_keys(question)
    known = known_credits(question, keys)
    marks = [known[key].credit if key in known else None for key in keys]
    worth_reading = [
        index
        for index, (mark, each) in enumerate(zip(marks, suggestions, strict=True))
        if mark is not None or (each.credit >= LOOKS_RIGHT and not each.flags)
    ]
    if Flag.CONTRADICTION in question.muted_flags or all(marks[i] is not None for i in worth_reading):
        return list(suggestions)
    texts = [question.answers[index].text for index in worth_reading]
    findings = examine(question.text, question.references, texts, "en", question.case_sensitive)
    findings = doubted(model, question.references, texts, findings)
    flags = decide(findings, [marks[index] for index in worth_reading], [1.0] * len(texts))

    revised = list(suggestions)
    last_group = max(each.group or 0 for each in suggestions)
    for index, raised in zip(worth_reading, flags, strict=True):
        if Flag.CONTRADICTION in raised:
            group = revised[index].group
            revised[index] = replace(revised[index], flags=raised, group=group and last_group + group)
    return revised
