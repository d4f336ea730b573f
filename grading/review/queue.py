"""Which answer a marker gets next."""

from datetime import timedelta

from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Subquery, When
from django.utils import timezone

from courses.models import Answer, Enrolment, Question
from grading.marks.blindness import blind_answer_ids
from grading.models import Mark, MarkChange, Visit

HOLD = timedelta(minutes=5)  # for so long, others are steered away from an answer that a marker has open
UNDO_WINDOW = timedelta(hours=12)  # so that a stray key never takes back last week's mark
SCORERS_ORDER = (F("suggestion__priority").desc(nulls_last=True), F("pk").asc())


def open_elsewhere(question: Question, marker: Enrolment) -> QuerySet[Visit]:
    recent = Visit.objects.filter(question=question, opened_at__gt=timezone.now() - HOLD)
    return recent.exclude(marker=marker)


def next_answer(question: Question, marker: Enrolment, share: Q) -> Answer | None:
    """The answer that they have open; else the scorer's first that no one has; else what they skipped."""
    mine = Visit.objects.filter(question=question, marker=marker)
    theirs = open_elsewhere(question, marker)
    waiting = question.answers.markable().filter(share, mark=None)
    if still_open := waiting.filter(visits__in=mine.exclude(opened_at=None)).first():
        return still_open
    skips = mine.exclude(skipped_at=None)
    same_group = Q(suggestion__group__in=theirs.values("answer__suggestion__group"))
    sampled = blind_answer_ids([question.pk])  # they get their marks in the spot check
    return waiting.order_by(
        Case(When(Q(pk__in=sampled) | _equal_to(theirs) | same_group, then=1), default=0),
        Case(When(pk__in=skips.values("answer"), then=1), When(_equal_to(skips), then=2), default=0),
        Subquery(skips.filter(answer=OuterRef("pk")).values("skipped_at")).asc(),
        *SCORERS_ORDER,
    ).first()


def _equal_to(visits: QuerySet[Visit]) -> Q:
    return Q(pk__in=visits.values("answer")) | Q(suggestion__key__in=visits.values("answer__suggestion__key"))


def previous_answer_id(question: Question, marker: Enrolment, visit: Visit | None) -> int | None:
    visits = Visit.objects.filter(question=question, marker=marker)
    if visit:
        visits = visits.filter(reached_at__lt=visit.reached_at)
    return visits.order_by("-reached_at").values_list("answer", flat=True).first()


def latest_mark(question: Question, marker: Enrolment) -> Mark | None:
    """The marker's latest decision on these pages that still stands: what Undo takes back."""
    given_here = MarkChange.objects.filter(
        answer=OuterRef("pk"), decision=OuterRef("decision"), is_from_review=True
    )
    marks = Mark.objects.filter(
        Exists(given_here),
        answer__question=question,
        marker=marker.user_id,
        made_at__gt=timezone.now() - UNDO_WINDOW,
    )
    return marks.select_related("answer").order_by("-made_at", "is_copy").first()
