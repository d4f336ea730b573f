from courses.models.assignments import Assignment, Extension, Question, Reference, Step
from courses.models.people import Course, Enrolment, Role, User
from courses.models.submissions import Answer, Submission

__all__ = [
    "Answer",
    "Assignment",
    "Course",
    "Enrolment",
    "Extension",
    "Question",
    "Reference",
    "Role",
    "Step",
    "Submission",
    "User",
]
