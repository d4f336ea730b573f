from grading.models.assessments import CalibrationAnswer, CalibrationMark, SecondMark
from grading.models.copying import CopyingReport, SharedWording
from grading.models.declined import DeclinedChange
from grading.models.earlier import EarlierCourse, EarlierQuestion
from grading.models.lti import Deployment, LmsActivity, LmsCourse, LmsIdentity, Platform, ToolKey
from grading.models.lti_sync import GradeSync, LmsGrade, LmsMember, RosterSync
from grading.models.marks import JUDGED_KINDS, Mark, MarkChange, MarkKind, load_ticks
from grading.models.notices import ResultsWatch
from grading.models.opinions import ChatState, ChatUsage, OpinionProgress, RubricDraft, StoredOpinion
from grading.models.question_rubric import QuestionRubric
from grading.models.reasons import UnreadReason
from grading.models.regrades import Regrade
from grading.models.replays import Replay
from grading.models.review import Allocation, Reassessment, Visit
from grading.models.rubrics import RubricChange, RubricGroup, RubricItem, RubricSettings
from grading.models.spot_checks import Acceptance, AcceptedRisk, FrozenSuggestion, MarkingTarget, SpotCheck
from grading.models.stamps import MarksStamp
from grading.models.suggestions import StoredFeatures, Suggestion, Trial
from grading.models.ticks import NO_TICKS, Tick, Ticks, TickSet, ticks_by_set
from grading.models.transfer import Upload, UploadFile
from grading.models.verdicts import Verdict, judged_ticks, verdict_ticks
from grading.models.work import Priority, QuestionScoring, ScoringRequest, Worker

__all__ = [
    "JUDGED_KINDS",
    "NO_TICKS",
    "Acceptance",
    "AcceptedRisk",
    "Allocation",
    "CalibrationAnswer",
    "CalibrationMark",
    "ChatState",
    "ChatUsage",
    "CopyingReport",
    "DeclinedChange",
    "Deployment",
    "EarlierCourse",
    "EarlierQuestion",
    "FrozenSuggestion",
    "GradeSync",
    "LmsActivity",
    "LmsCourse",
    "LmsGrade",
    "LmsIdentity",
    "LmsMember",
    "Mark",
    "MarkChange",
    "MarkKind",
    "MarkingTarget",
    "MarksStamp",
    "OpinionProgress",
    "Platform",
    "Priority",
    "QuestionRubric",
    "QuestionScoring",
    "Reassessment",
    "Regrade",
    "Replay",
    "ResultsWatch",
    "RosterSync",
    "RubricChange",
    "RubricDraft",
    "RubricGroup",
    "RubricItem",
    "RubricSettings",
    "ScoringRequest",
    "SecondMark",
    "SharedWording",
    "SpotCheck",
    "StoredFeatures",
    "StoredOpinion",
    "Suggestion",
    "Tick",
    "TickSet",
    "Ticks",
    "ToolKey",
    "Trial",
    "UnreadReason",
    "Upload",
    "UploadFile",
    "Verdict",
    "Visit",
    "Worker",
    "judged_ticks",
    "load_ticks",
    "ticks_by_set",
    "verdict_ticks",
]
