"""Which answer of a queue a marker gets next."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.db.models import Case, F, Q, QuerySet, When
from django.db.models.functions import Coalesce, Least

from courses.models import Answer
from grading.marks.blindness import among
from grading.models import Visit
from grading.review.queue import Queue, open_elsewhere
from grading.scoring.stopping import MOST_RISK

# A change of question means reading another question and reference. So for a run of this many answers,
# those of the same question count as this many times more urgent than they are.
RUN, STAYING = 5, 2.0
HEAD = 50  # answers of the queue, among which the next one nearly always is
SCORED = ("key", "group", "priority", "risk")


class QueuedAnswer(NamedTuple):
    answer_id: int
    question_id: int
    key: str | None  # None, like what follows, until the answer is scored
    group: int | None
    priority: float | None
    risk: float | None

    @property
    def wording(self) -> tuple[int, str | int]:
        """Shared by equal answers."""
        return self.question_id, self.key or self.answer_id

    @property
    def has_low_risk(self) -> bool:
        return self.risk is not None and self.risk <= MOST_RISK

    @property
    def is_worth_checking(self) -> bool:
        """It is a random pick, or many students wrote it: the scorer wants it read, however sure it is."""
        return (self.priority or 0) > (self.risk or 0) + 0.01


class Place(NamedTuple):
    """What sends an answer back in the queue, whatever its priority. The weightiest reason is first."""

    is_taken: bool = False
    is_sure: bool = False
    is_equal_to_skipped: bool = False
    skipped_at: float = 0


class Next(NamedTuple):
    answer_id: int
    question_id: int
    are_only_sure_left: bool = False


def next_in(queue: Queue) -> Next | None:
    """The marker's open answer, or else the most urgent."""
    waiting = queue.answers.filter(queue.share, question__in=queue.needing_marks, mark=None)
    if queue.visible.withheld_ids:
        waiting = waiting.exclude(among(queue.visible.withheld_ids))
    places = Places(queue)
    if places.opened:
        still_open = waiting.filter(pk__in=places.opened).values_list("pk", "question").first()
        if still_open:
            return Next(*still_open)
    best: tuple[Place, QueuedAnswer] | None = None
    has_unsure, picks = False, []
    for row in _head_first(waiting.order_by(_urgency(queue).desc(), "pk")):
        place = places.of(row)
        if not best or place < best[0]:
            best = place, row
        if not (has_unsure or place.is_taken):
            if row.is_worth_checking and row.has_low_risk:
                picks.append(row)  # whether it is sure matters only if all the others are
            else:
                has_unsure = not places.is_sure(row)
        if has_unsure and best[0] == Place():
            break
    if not best:
        return None
    found = best[1]
    return Next(
        found.answer_id, found.question_id, not has_unsure and all(map(places.is_sure, [found, *picks]))
    )


class Places:
    def __init__(self, queue: Queue) -> None:
        self.queue = queue
        self.sampled = queue.visible.sampled_ids  # marked in the spot check
        self.opened: list[int] = []  # by this marker
        self.skipped_at: dict[int, datetime] = {}
        held, skipped = [], []
        own = Q(marker=queue.marker) & (Q(opened_at__isnull=False) | Q(skipped_at__isnull=False))
        visits = Visit.objects.filter(own | open_elsewhere(queue.marker), question__in=queue.questions)
        scored = (f"answer__suggestion__{field}" for field in SCORED)
        rows = visits.values_list("marker", "opened_at", "skipped_at", "answer", "question", *scored)
        for marker_id, opened_at, skipped_at, *fields in rows:
            row = QueuedAnswer(*fields)
            if marker_id != queue.marker.pk:
                held.append(row)
                continue
            if opened_at:
                self.opened.append(row.answer_id)
            if skipped_at:
                skipped.append(row)
                self.skipped_at[row.answer_id] = skipped_at
        self.held = {row.wording for row in held}
        self.held_groups = {(row.question_id, row.group) for row in held if row.group is not None}
        self.skipped = {row.wording for row in skipped}

    def is_sure(self, row: QueuedAnswer) -> bool:
        """Whether it may be accepted unread. Its risk mostly says no, which spares the whole outlook."""
        return row.has_low_risk and row.wording in self.queue.outlook.estimate.acceptable

    def of(self, row: QueuedAnswer) -> Place:
        is_held = row.wording in self.held or (row.question_id, row.group) in self.held_groups
        skipped_at = self.skipped_at.get(row.answer_id)
        return Place(
            is_held or row.answer_id in self.sampled,
            not row.is_worth_checking and self.is_sure(row),
            not skipped_at and row.wording in self.skipped,
            skipped_at.timestamp() if skipped_at else 0,
        )


def _urgency(queue: Queue) -> Case:
    """The priority, raised for the question in hand. Above 1 are the opening marks of each question."""
    latest = list(queue.visits.order_by("-reached_at").values_list("question", flat=True)[:RUN])
    in_hand = Q(question__in=latest[:1])
    priority = F("suggestion__priority")
    cases = [
        When(suggestion=None, then=-1.0),  # its suggestion is on the way
        When(in_hand & Q(suggestion__priority__gt=1), then=priority + 10.0),
    ]
    if latest != latest[:1] * RUN:
        cases.append(When(in_hand & Q(suggestion__priority__gt=0), then=Least(priority * STAYING, 1.0)))
    return Case(*cases, default=Coalesce(priority, 1.0))


def _rows(answers: QuerySet[Answer]) -> Iterator[QueuedAnswer]:
    scored = (f"suggestion__{field}" for field in SCORED)
    return map(QueuedAnswer._make, answers.values_list("pk", "question", *scored))


def _head_first(answers: QuerySet[Answer]) -> Iterator[QueuedAnswer]:
    """With a limit, the database need not sort the whole class."""
    head = list(_rows(answers[:HEAD]))
    yield from head
    if len(head) == HEAD:
        yield from _rows(answers)  # from the start, since a worker may have changed the order meanwhile
