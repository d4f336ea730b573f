from datetime import timedelta

from django.db import models
from django.utils import timezone

from courses.models import Course, User
from courses.models.leases import Leased


class Upload(Leased):
    """A file on its way into a course. It is kept here, since workers share nothing but the database."""

    class State(models.TextChoices):
        PREVIEW = "preview"
        WAITING = "waiting"
        READING = "reading"
        SAVING = "saving"
        DONE = "done"
        FAILED = "failed"  # nothing was written, and the preview is open again

    COURSE_PATH = "course"
    LEASE = timedelta(minutes=3)

    course = models.ForeignKey(Course, models.CASCADE, related_name="uploads")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.CharField(max_length=200)
    digest = models.CharField(max_length=64)  # so that the same file is offered the same choices again
    created_at = models.DateTimeField(default=timezone.now)
    state = models.CharField(max_length=7, choices=State, default=State.PREVIEW, db_index=True)
    choices = models.JSONField(default=dict)
    result = models.JSONField(default=dict)  # counts, ids and digests: no name and no answer

    @property
    def is_open(self) -> bool:
        return self.state in (self.State.PREVIEW, self.State.FAILED)


class UploadFile(models.Model):
    """An upload's bytes: apart, so that progress never rewrites them, and deleted once they are imported."""

    upload = models.OneToOneField(Upload, models.CASCADE, primary_key=True, related_name="file")
    data = models.BinaryField()
