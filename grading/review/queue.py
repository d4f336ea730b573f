"""The answers that a marker works through, and the ways back among them."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme, urlencode

from courses.access import Request
from courses.models import Answer, Assignment, Enrolment, Question
from grading.finishing.outlook import AssignmentOutlook, outlook_of
from grading.marks.blindness import VisibleSuggestions
from grading.models import Mark, MarkChange, Visit
from grading.moderation.shares import allocations_of, share_of

HOLD = timedelta(minutes=5)  # for so long, others are steered away from an answer that a marker has open
UNDO_WINDOW = timedelta(hours=12)  # so that a stray key never takes back last week's mark
SCORERS_ORDER = (F("suggestion__priority").desc(nulls_last=True), F("pk").asc())

# Keys of the session. Each holds the address of the queue for which the marker has asked this.
HELPING = "helping_with"  # the answers outside their share too
READING_SURE = "reading_sure"  # the sure answers too


def open_elsewhere(marker: Enrolment) -> Q:
    """Of visits."""
    return Q(opened_at__gt=timezone.now() - HOLD) & ~Q(marker=marker)


@dataclass
class Queue:
    request: Request
    assignment: Assignment
    question: Question | None = None  # none: all of the assignment's

    @classmethod
    def around(cls, request: Request, question: Question) -> "Queue":
        """The queue from which the marker came to this question's page or form. `query` tells it."""
        is_across = request.GET.get("queue") == "assignment"
        return cls(request, question.assignment, None if is_across else question)

    @property
    def query(self) -> str:
        """Ends the links and forms of a page, so that they lead back to where the marker came from."""
        fields = {"queue": "" if self.question else "assignment", "next": self.request.GET.get("next")}
        given = {name: value for name, value in fields.items() if value}
        return f"?{urlencode(given)}" if given else ""

    @property
    def url(self) -> str:
        if self.question:
            return reverse("review", args=[self.question.pk])
        return reverse("review_assignment", args=[self.assignment.pk])

    @property
    def onward(self) -> str:
        """The page that the marker came from, or else the queue."""
        url = self.request.GET.get("next", "")
        is_ours = url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, None)
        return url if is_ours else self.url

    @property
    def marker(self) -> Enrolment:
        return self.request.enrolment

    @property
    def reads_sure(self) -> bool:
        """Only an instructor can accept them unread."""
        return not self.marker.is_instructor or self.request.session.get(READING_SURE) == self.url

    @cached_property
    def visible(self) -> VisibleSuggestions:
        return VisibleSuggestions(self.request, [question.pk for question in self.all_questions])

    @cached_property
    def outlook(self) -> AssignmentOutlook:
        return outlook_of(self.assignment, self.visible)

    @cached_property
    def all_questions(self) -> list[Question]:
        return list(self.assignment.questions.all())

    @property
    def questions(self) -> list[Question]:
        return [self.question] if self.question else self.all_questions

    @property
    def needing_marks(self) -> list[Question]:
        return [question for question in self.questions if question.needs_marks]

    @cached_property
    def answers(self) -> QuerySet[Answer]:
        """Marked or not, and whoever's they are."""
        questions = self.questions if self.question else self.needing_marks
        return Answer.objects.markable().filter(question__in=questions)

    @cached_property
    def share(self) -> Q:
        if self.request.session.get(HELPING) == self.url or not allocations_of(self.assignment.pk).exists():
            return Q()
        share = Q()
        for question in self.questions:
            share |= Q(question=question) & share_of(question, self.marker)
        return share

    @cached_property
    def visits(self) -> QuerySet[Visit]:
        return Visit.objects.filter(question__in=self.questions, marker=self.marker)

    def visit_before(self, visit: Visit | None) -> Visit | None:
        earlier = self.visits.filter(reached_at__lt=visit.reached_at) if visit else self.visits
        return earlier.order_by("-reached_at").first()

    def latest_mark(self) -> Mark | None:
        """The marker's latest decision on these pages that still stands: what Undo takes back."""
        given_here = MarkChange.objects.filter(
            answer=OuterRef("pk"), decision=OuterRef("decision"), is_from_review=True
        )
        marks = Mark.objects.filter(
            Exists(given_here),
            answer__question__in=self.questions,
            marker=self.marker.user_id,
            made_at__gt=timezone.now() - UNDO_WINDOW,
        )
        return marks.select_related("answer").order_by("-made_at", "is_copy").first()
