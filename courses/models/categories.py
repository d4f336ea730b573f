from django.db import models
from django.db.models import Q

from courses.models.people import Course


class Category(models.Model):
    """Assignments that together make a set part of the course grade."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="categories")
    name = models.CharField(max_length=100)
    weight = models.DecimalField(max_digits=5, decimal_places=2)  # in per cent
    drop_lowest = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(condition=Q(weight__gte=0, weight__lte=100), name="weight_in_range")
        ]

    def __str__(self) -> str:
        return self.name
