from typing import Any

from celery import beat


class Scheduler(beat.Scheduler):
    """Keeps no file. After the clock steps back, Celery's own would send nothing until it had caught up."""

    def tick(self, *args: Any, **options: Any) -> float:
        now = self.app.now()
        for entry in self.schedule.values():
            if entry.last_run_at > now:
                entry.last_run_at = now
                self.populate_heap()
        return super().tick(*args, **options)
