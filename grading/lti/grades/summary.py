"""How far an assignment's grades have got, for the instructor."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Count

from courses.models import Assignment
from grading.lti.syncing import explain
from grading.models import GradeSync, LmsActivity, LmsGrade


@dataclass(frozen=True)
class ActivitySummary:
    activity: LmsActivity
    sync: GradeSync | None  # none for the few seconds before a sweep finds a new activity
    counts: Counter[str]  # by state

    @property
    def problem(self) -> str:
        return explain(self.sync.failure) if self.sync else ""

    @property
    def is_busy(self) -> bool:
        return not self.sync or self.sync.is_under_way


def summaries_of(assignment: Assignment) -> list[ActivitySummary]:
    activities = list(assignment.lms_activities.select_related("grade_sync", "lms_course__platform"))
    # One that the LMS has never named was probably cancelled, and then added again.
    activities = [each for each in activities if each.resource_link_id or each.line_item_url] or activities
    summaries = []
    for activity in activities:
        counts = LmsGrade.objects.filter(sync=activity.pk).values_list("state").annotate(Count("pk"))
        summaries.append(
            ActivitySummary(activity, getattr(activity, "grade_sync", None), Counter(dict(counts)))
        )
    return summaries
