from collections.abc import Iterable
from itertools import islice

from django.db import transaction
from django.db.models import QuerySet

from courses.models import Assignment
from courses.queue import wake
from grading.models import Replay
from grading.replay.choosing import judged_questions

REPLAY_TASK = "grading.replay.tasks.play_replay"
MOST_AT_ONCE = 5  # of a file's assignments


@transaction.atomic
def request_replays(assignments: Iterable[Assignment]) -> None:
    """For those that people have marked. A worker that is playing an earlier one loses its lease."""
    afresh = {"state": Replay.Phase.WAITING, "percent_done": 0, "leased_until": None, "attempts": 0}
    for assignment in islice(filter(judged_questions, assignments), MOST_AT_ONCE):
        replay, _ = Replay.objects.update_or_create(assignment=assignment, defaults=afresh)
        wake(REPLAY_TASK, replay.pk)


def unattended() -> QuerySet[Replay]:
    return Replay.unleased().filter(state=Replay.Phase.WAITING)
