"""What the entailment model's probabilities do to findings and suggestions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from grading.scoring.equality import wording_key
from grading.scoring.exact import answer_keys, known_credits
from grading.scoring.flags import ENTAILMENT_DOUBT, Finding, decide, examine
from grading.scoring.flags.decision import LOOKS_RIGHT
from grading.scoring.stopping import MOST_RISK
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


def about_to_pass(question: QuestionInput, suggestions: Sequence[ScorerOutput]) -> list[int]:
    """The answers that could earn credit unread on the scorer's word. Only there can a flag change a mark."""
    if Flag.CONTRADICTION in question.muted_flags:
        return []
    keys = answer_keys(question)
    known, stated = known_credits(question, keys), {wording_key(each.text) for each in question.references}
    return [
        index
        for index, (answer, key, each) in enumerate(zip(question.answers, keys, suggestions, strict=True))
        if each.risk <= MOST_RISK and each.credit >= LOOKS_RIGHT and each.mark != 0 and not each.flags
        if key not in known and wording_key(answer.text) not in stated
    ]


def with_contradictions(
    model: "Entailment", question: QuestionInput, suggestions: Sequence[ScorerOutput]
) -> list[ScorerOutput]:
    """A question's suggestions, with new flags among those `about_to_pass`. For a caller with no findings."""

    def findings_of(indexes: Sequence[int]) -> list[Finding]:
        texts = [question.answers[index].text for index in indexes]
        findings = examine(question.text, question.references, texts, "en", question.case_sensitive)
        return doubted(model, question.references, texts, findings)

    passing = about_to_pass(question, suggestions)
    findings = findings_of(passing) if passing else []
    revised = list(suggestions)
    if not any(ENTAILMENT_DOUBT in finding.doubts for finding in findings):
        return revised

    # The marks may show that the model misreads this question.
    keys = answer_keys(question)
    known = known_credits(question, keys)
    marked = [index for index, key in enumerate(keys) if key in known]
    marks = [None] * len(passing) + [known[keys[index]].credit for index in marked]
    flags = decide(findings + findings_of(marked), marks, [1.0] * len(marks))
    last_group = max(each.group or 0 for each in suggestions)
    for index, raised in zip(passing, flags, strict=False):
        if Flag.CONTRADICTION in raised:
            group = revised[index].group
            revised[index] = replace(revised[index], flags=raised, group=group and last_group + group)
    return revised
