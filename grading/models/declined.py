from django.db import models

from courses.models import Answer


class DeclinedChange(models.Model):
    """A changed suggestion that the instructor unticked. It stays unticked while it offers these points."""

    answer = models.OneToOneField(Answer, models.CASCADE, primary_key=True, related_name="+")
    points = models.DecimalField(max_digits=6, decimal_places=2)
