"""Flags for answers that only look right, in two stages.

Once for each text, with no marks and no model:

    findings = examine(question_text, references, answer_texts, language, case_sensitive)

The question and its references are read once a call, so pass a question's new answers together. A finding
holds until the question, its references, the language or `case_sensitive` changes. Store it with
`finding.to_bytes()` and `Finding.from_bytes(data)`.

For a whole question, after every mark (`marks` has None for an unmarked answer):

    flags = decide(findings, marks, credits, question.muted_flags)

`grading.scoring.groups.group(vectors, findings, marks)` takes the same findings.
"""

from grading.scoring.flags.decision import decide
from grading.scoring.flags.finding import ENTAILMENT_DOUBT, Finding, examine

__all__ = ["ENTAILMENT_DOUBT", "Finding", "decide", "examine"]
