"""Which suggestions and marks a marker may see. Every page, report and file asks here."""

from collections.abc import Collection, Iterable

from django.core.exceptions import PermissionDenied
from django.db.models import Case, F, FilteredRelation, Q, QuerySet, When
from django.db.models.expressions import RawSQL
from django.utils.translation import gettext as _

from courses.access import Request
from courses.models import Answer, Assignment, Course, Question
from grading.marks.alike import ids_with_equals, mark_of
from grading.marks.displayed_suggestion import DisplayedSuggestion
from grading.marks.withheld import blind_work_of
from grading.models import FrozenSuggestion, MarkKind, SpotCheck

BLIND = "marks_blind"  # a key of the session


def marks_blind(request: Request) -> bool:
    """Whether this marker has chosen to see no suggestion at all."""
    return bool(request.session.get(BLIND))


def blind_answer_ids(question_ids: Iterable[int]) -> set[int]:
    """The answers whose suggestion no page may show: those in an open sample, and any equal to one."""
    open_checks = SpotCheck.objects.filter(errors=None)
    samples = FrozenSuggestion.objects.filter(
        spot_check__in=open_checks, place__isnull=False, answer__question__in=question_ids
    )
    drawn = list(samples.values_list("answer", flat=True))
    return ids_with_equals(Answer.objects.filter(pk__in=drawn)) if drawn else set()


def among(ids: Collection[int]) -> Q:
    """For a whole class's ids, which as parameters would take longer to prepare than to look up."""
    listed = ",".join(f"{pk:d}" for pk in ids)
    return Q(pk__in=RawSQL(listed, []) if ids else [])


def withheld_in(request: Request, assignment: Assignment) -> set[int]:
    """The answers of which this marker may see neither the mark nor the suggestion."""
    return blind_work_of(request).withheld_ids(assignment.questions.values_list("pk", flat=True))


def check_may_see_mark(request: Request, answer: Answer) -> None:
    """For a page about one answer's mark."""
    if answer.pk in blind_work_of(request).withheld_ids([answer.question_id]):
        raise PermissionDenied(
            _("You are to mark this answer, or an equal one, blind. Start from the assignment’s page.")
        )


def check_may_see_marks(request: Request, subject: Assignment | Course) -> None:
    """For a record of grades, which would be wrong with some marks left out."""
    within = {"assignment" if isinstance(subject, Assignment) else "assignment__course": subject}
    waiting = Question.objects.filter(pk__in=blind_work_of(request).question_ids, **within)
    if question := waiting.select_related("assignment").first():
        text = _(
            "This shows marks that you are to give again blind. First finish your second marking in "
            "“%(assignment)s”, or take it back on its Markers page."
        )
        raise PermissionDenied(text % {"assignment": question.assignment})


class VisibleSuggestions:
    """Some questions' suggestions, less those of answers to be marked blind. A blind marker gets none."""

    def __init__(self, request: Request, question_ids: Iterable[int]) -> None:
        self.marks_blind = marks_blind(request)
        self.withheld_ids = blind_work_of(request).withheld_ids(question_ids)  # their marks are hidden too
        self.sampled_ids = blind_answer_ids(question_ids) | self.withheld_ids

    def hides(self, answer_id: int) -> bool:
        return self.marks_blind or answer_id in self.sampled_ids

    def hides_mark(self, answer: Answer) -> bool:
        """A mark that was accepted unread is a suggestion too, which an open sample must not give away."""
        if answer.pk in self.withheld_ids:
            return True
        mark = mark_of(answer) if answer.pk in self.sampled_ids else None
        return bool(mark and mark.kind == MarkKind.BULK)

    def of_mark(self, field: str) -> Case:
        """A field of each answer's mark, to read, search and sort by. It is null where `hides_mark`."""
        is_hidden = among(self.withheld_ids) | among(self.sampled_ids - self.withheld_ids) & Q(
            mark__kind=MarkKind.BULK
        )
        return Case(When(is_hidden, then=None), default=F(f"mark__{field}"))

    def displayed(self, answer: Answer, question: Question) -> DisplayedSuggestion | None:
        return None if self.hides(answer.pk) else DisplayedSuggestion.on(answer, question)

    def join(self, answers: QuerySet[Answer], relation: str = "suggestion") -> QuerySet:
        """Adds `visible`, to read, filter and sort by in place of `relation`. It is null where hidden."""
        is_shown = Q(pk__isnull=True) if self.marks_blind else ~among(self.sampled_ids)
        return answers.annotate(visible=FilteredRelation(relation, condition=is_shown))
