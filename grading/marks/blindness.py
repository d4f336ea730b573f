"""Which suggestions a marker may see. Every page, report and file gets them through `VisibleSuggestions`."""

from collections.abc import Iterable

from django.db.models import Case, F, FilteredRelation, Q, QuerySet, When

from courses.access import Request
from courses.models import Answer, Question
from grading.marks.alike import ids_with_equals, mark_of
from grading.marks.displayed_suggestion import DisplayedSuggestion
from grading.models import FrozenSuggestion, MarkKind, SpotCheck

BLIND = "marks_blind"  # a key of the session


def marks_blind(request: Request) -> bool:
    """Whether this marker has chosen to see no suggestion at all."""
    return bool(request.session.get(BLIND))


def blind_answer_ids(question_ids: Iterable[int]) -> set[int]:
    """The answers whose suggestion no page may show: those in an open sample, and any equal to one."""
    open_checks = SpotCheck.objects.filter(errors=None)
    drawn = FrozenSuggestion.objects.filter(
        spot_check__in=open_checks, place__isnull=False, answer__question__in=question_ids
    )
    return ids_with_equals(Answer.objects.filter(pk__in=drawn.values("answer")))


class VisibleSuggestions:
    """The suggestions for some questions, less those of an open sample. A blind marker gets none."""

    def __init__(self, request: Request, question_ids: Iterable[int]) -> None:
        self.marks_blind = marks_blind(request)
        self.sampled_ids = blind_answer_ids(question_ids)

    def hides(self, answer_id: int) -> bool:
        return self.marks_blind or answer_id in self.sampled_ids

    def hides_mark(self, answer: Answer) -> bool:
        """A mark that was accepted unread is a suggestion too, which an open sample must not give away."""
        mark = mark_of(answer) if answer.pk in self.sampled_ids else None
        return bool(mark and mark.kind == MarkKind.BULK)

    def of_mark(self, field: str) -> Case:
        """A field of each answer's mark, to read, search and sort by. It is null where `hides_mark`."""
        is_hidden = Q(pk__in=self.sampled_ids, mark__kind=MarkKind.BULK)
        return Case(When(is_hidden, then=None), default=F(f"mark__{field}"))

    def displayed(self, answer: Answer, question: Question) -> DisplayedSuggestion | None:
        return None if self.hides(answer.pk) else DisplayedSuggestion.on(answer, question)

    def join(self, answers: QuerySet[Answer], relation: str = "suggestion") -> QuerySet:
        """Adds `visible`, to read, filter and sort by in place of `relation`. It is null where hidden."""
        is_shown = Q(pk__isnull=True) if self.marks_blind else ~Q(pk__in=self.sampled_ids)
        return answers.annotate(visible=FilteredRelation(relation, condition=is_shown))
