from courses.models.assignments import Assignment, Extension, Question, Reference, Step
from courses.models.invitations import Invitation, Letter
from courses.models.people import Course, Enrolment, Role, User
from courses.models.submissions import Answer, Submission

__all__ = [
    "Answer",
    "Assignment",
    "Course",
    "Enrolment",
    "Extension",
    "Invitation",
    "Letter",
    "Question",
    "Reference",
    "Role",
    "Step",
    "Submission",
    "User",
]
