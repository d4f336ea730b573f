"""The Celery app. The database records pending work; the broker only wakes workers."""

import os
from typing import Any

from celery import Celery, Task, signals
from django.db import close_old_connections

from shortmark.environment import broker_tls
from shortmark.readiness import require_production

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shortmark.settings")

SWEEP_SECONDS = 5
# Each finds the work that a lost message or a dead worker left. Every other task is in one of their modules.
SWEEPS = [
    "courses.accounts.mail.send_queued_emails",
    "courses.answering.tasks.sweep",
    "grading.copying.tasks.sweep",
    "grading.lti.tasks.sync_with_lms",
    "grading.notices.tasks.sweep",
    "grading.opinions.tasks.sweep",
    "grading.pipeline.tasks.sweep",
    "grading.replay.tasks.sweep",
    "grading.transfer.tasks.sweep",
    "shortmark.clock.sweep",
]
QUEUES = ("scoring", "slow")  # apart, so that a fresh mark waits for no import and no mail server
IN_MEMORY = os.environ.get("CELERY_BROKER_URL", "memory:").partition(":")[0] in ("", "memory")
# If acknowledgements went to Redis, one that failed would leave its worker idle for good.
REDIS_OPTIONS = {"ack_emulation": False, "socket_timeout": 5, "socket_connect_timeout": 2}

# Celery's own fix-up for Django reconnects for every task, and puts the current folder on the import path.
app = Celery("shortmark", fixups=[])
app.set_default()
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    imports=[task.rpartition(".")[0] for task in SWEEPS],
    task_queues={name: {"routing_key": name} for name in QUEUES},
    task_default_queue="scoring",
    task_routes={
        "*.sync_with_lms": {"queue": "slow"},
        "*.import_upload": {"queue": "slow"},
        "*.make_copying_report": {"queue": "slow"},
        "*.tell_news": {"queue": "slow"},
        "*.play_replay": {"queue": "slow"},
        "*.send_queued_emails": {"queue": "slow"},
    },
    task_ignore_result=True,
    task_publish_retry=False,
    task_time_limit=600,
    # Together, these keep a busy worker from holding a message that an idle one could take.
    task_acks_late=True,
    worker_prefetch_multiplier=1,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    worker_enable_remote_control=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    broker_use_ssl=broker_tls(),
    broker_transport_options={"polling_interval": 0.02} if IN_MEMORY else REDIS_OPTIONS,
    beat_scheduler="shortmark.beat:Scheduler",
    beat_max_loop_interval=SWEEP_SECONDS,
    beat_schedule={
        task: {"task": task, "schedule": SWEEP_SECONDS, "options": {"expires": SWEEP_SECONDS * 6}}
        for task in SWEEPS
    },
)


@signals.import_modules.connect
def check_settings(**signal: Any) -> None:
    """A worker or beat that was started as `celery -A shortmark` has yet to load Django."""
    from django.apps import apps

    if not apps.ready:
        require_production()


@signals.setup_logging.connect
def leave_logging_to_django(**signal: Any) -> None:
    """Celery sets up logging unless this signal has a receiver."""


@signals.task_prerun.connect
def drop_broken_connections(task: Task, **signal: Any) -> None:
    if not task.request.is_eager:
        close_old_connections()
