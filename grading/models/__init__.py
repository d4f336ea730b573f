from grading.models.declined import DeclinedChange
from grading.models.marks import JUDGED_KINDS, Mark, MarkChange, MarkKind
from grading.models.regrades import Regrade
from grading.models.review import Allocation, Reassessment, SavedComment, Visit
from grading.models.spot_checks import Acceptance, AcceptedRisk, FrozenSuggestion, MarkingTarget, SpotCheck
from grading.models.suggestions import StoredFeatures, Suggestion, Trial
from grading.models.transfer import Upload, UploadFile
from grading.models.work import Priority, QuestionScoring, ScoringRequest, Worker

__all__ = [
    "JUDGED_KINDS",
    "Acceptance",
    "AcceptedRisk",
    "Allocation",
    "DeclinedChange",
    "FrozenSuggestion",
    "Mark",
    "MarkChange",
    "MarkKind",
    "MarkingTarget",
    "Priority",
    "QuestionScoring",
    "Reassessment",
    "Regrade",
    "SavedComment",
    "ScoringRequest",
    "SpotCheck",
    "StoredFeatures",
    "Suggestion",
    "Trial",
    "Upload",
    "UploadFile",
    "Visit",
    "Worker",
]
