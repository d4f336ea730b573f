from celery import shared_task

from courses.queue import wake
from grading.models import Replay


@shared_task
def play_replay(replay_id: int) -> None:
    from grading.replay.playing import play  # so that beat loads no numerical library

    play(replay_id)


@shared_task
def sweep() -> None:
    for replay_id in Replay.unattended().values_list("pk", flat=True):
        wake(play_replay, replay_id)
