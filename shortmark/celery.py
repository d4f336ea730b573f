"""The Celery app. The database records pending work; the broker only wakes workers."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shortmark.settings")

SWEEP_SECONDS = 5

app = Celery("shortmark")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    imports=["courses.tasks", "grading.tasks", "grading.transfer.tasks"],
    task_ignore_result=True,
    task_publish_retry=False,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    broker_transport_options={"polling_interval": 0.02},
    beat_schedule={
        task: {"task": task, "schedule": SWEEP_SECONDS, "options": {"expires": SWEEP_SECONDS * 6}}
        for task in ["courses.tasks.sweep", "grading.tasks.sweep", "grading.transfer.tasks.sweep"]
    },
)
