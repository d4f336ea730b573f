from django.db import models

from courses.models import Question


class MarksStamp(models.Model):
    """Replaced whenever one of a question's marks changes, so that sums of them can be remembered."""

    question = models.OneToOneField(Question, models.CASCADE, primary_key=True, related_name="marks_stamp")
    stamp = models.UUIDField()
