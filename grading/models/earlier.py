"""Where a copy came from. A copy of a copy has a row for each step back, so any of them can be deleted."""

from django.db import models

from courses.models import Course, Question


class EarlierCourse(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="+", db_index=False)
    earlier = models.ForeignKey(Course, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "earlier"], name="one_link_each_course")]


class EarlierQuestion(models.Model):
    question = models.ForeignKey(Question, models.CASCADE, related_name="+", db_index=False)
    earlier = models.ForeignKey(Question, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "earlier"], name="one_link_each_question")]
