from grading.models.marks import Mark, MarkChange, MarkKind
from grading.models.regrades import Regrade
from grading.models.review import Allocation, SavedComment, Visit
from grading.models.spot_checks import Acceptance, FrozenSuggestion, SpotCheck
from grading.models.suggestions import QuestionScoring, Reading, ScoringRequest, Suggestion

__all__ = [
    "Acceptance",
    "Allocation",
    "FrozenSuggestion",
    "Mark",
    "MarkChange",
    "MarkKind",
    "QuestionScoring",
    "Reading",
    "Regrade",
    "SavedComment",
    "ScoringRequest",
    "SpotCheck",
    "Suggestion",
    "Visit",
]
