from collections.abc import Iterable
from itertools import islice

from django.db import transaction

from courses.models import Assignment
from courses.queue import wake
from grading.models import Replay
from grading.replay.choosing import judged_questions

REPLAY_TASK = "grading.replay.tasks.play_replay"
MOST_AT_ONCE = 5  # of a file's assignments


@transaction.atomic
def request_replays(assignments: Iterable[Assignment]) -> None:
    """For those that people have marked."""
    for assignment in islice(filter(judged_questions, assignments), MOST_AT_ONCE):
        wake(REPLAY_TASK, Replay.request(assignment, percent_done=0).pk)
