from django.db import models

from courses.models.people import User


class SealedRecord(models.Model):
    """A form or a reply, encrypted with a secret that only one browser has."""

    digest = models.CharField(max_length=64, unique=True)  # of the secret
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    content = models.BinaryField()
    created_at = models.DateTimeField(auto_now_add=True, db_index=True)
