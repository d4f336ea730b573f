from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.urls import reverse

from courses.access import STAFF, Request, fetch
from courses.models import Assignment, Course, Question


@dataclass(frozen=True)
class Scope:
    """What a page is about: a course, one of its assignments, or one question of that."""

    course: Course
    assignment: Assignment | None = None
    question: Question | None = None

    @classmethod
    def of(cls, assignment: Assignment, question: Question | None = None) -> "Scope":
        return cls(assignment.course, assignment, question)

    @property
    def level(self) -> str:
        return "question" if self.question else "assignment" if self.assignment else "course"

    @property
    def questions(self) -> QuerySet[Question]:
        """Those that need marks and get suggestions."""
        within = {
            "question": Q(pk=self.subject.pk),
            "assignment": Q(assignment=self.subject.pk),
            "course": Q(assignment__course=self.subject.pk),
        }
        return Question.objects.needing_marks().written().filter(within[self.level])

    @property
    def subject(self) -> Course | Assignment | Question:
        return self.question or self.assignment or self.course

    def url(self, page: str) -> str:
        return reverse(f"{page}_{self.level}", args=[self.subject.pk])

    def context(self) -> dict[str, object]:
        """What a template needs to draw the frame of this scope."""
        return {"frame": f"in_{self.level}.html", "assignment": self.assignment, "question": self.question}


def fetch_scope(request: Request, ids: dict[str, int]) -> Scope:
    """The scope that a route's one argument names."""
    if "question_id" in ids:
        question = fetch(request, Question, ids["question_id"], STAFF)
        return Scope.of(question.assignment, question)
    if "assignment_id" in ids:
        return Scope.of(fetch(request, Assignment, ids["assignment_id"], STAFF))
    return Scope(fetch(request, Course, ids["course_id"], STAFF))
