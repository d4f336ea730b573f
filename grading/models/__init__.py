from grading.models.marks import Mark, MarkChange, MarkKind
from grading.models.suggestions import QuestionScoring, Reading, ScoringRequest, Suggestion

__all__ = ["Mark", "MarkChange", "MarkKind", "QuestionScoring", "Reading", "ScoringRequest", "Suggestion"]
