from courses.models.assignments import Assignment, Extension, Kind, Question, Reference, Step
from courses.models.categories import Category
from courses.models.drafts import Draft, LateText
from courses.models.figures import Figure
from courses.models.invitations import Invitation, QueuedEmail
from courses.models.notices import Notice
from courses.models.people import Course, Enrolment, Role, User
from courses.models.sealed import SealedRecord
from courses.models.submissions import Answer, Submission

__all__ = [
    "Answer",
    "Assignment",
    "Category",
    "Course",
    "Draft",
    "Enrolment",
    "Extension",
    "Figure",
    "Invitation",
    "Kind",
    "LateText",
    "Notice",
    "Question",
    "QueuedEmail",
    "Reference",
    "Role",
    "SealedRecord",
    "Step",
    "Submission",
    "User",
]
