from grading.models.marks import Mark, MarkChange, MarkKind
from grading.models.review import Allocation, SavedComment, Visit
from grading.models.suggestions import QuestionScoring, Reading, ScoringRequest, Suggestion

__all__ = [
    "Allocation",
    "Mark",
    "MarkChange",
    "MarkKind",
    "QuestionScoring",
    "Reading",
    "SavedComment",
    "ScoringRequest",
    "Suggestion",
    "Visit",
]
