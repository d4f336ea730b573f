from django import template
from django.db.models import Count, Q

from courses.models import Assignment, Course
from grading.lti.grades.summary import summaries_of
from grading.models import LmsCourse

register = template.Library()


@register.simple_tag
def lms_link_of(course: Course) -> LmsCourse | None:
    """With the number of people whom the instructor must confirm."""
    waiting = Count("members", filter=Q(members__enrolment=None))
    links = LmsCourse.objects.filter(course=course).select_related("platform", "roster_sync")
    return links.annotate(waiting=waiting).first()


@register.inclusion_tag("grading/lti/grades/card.html")
def lms_grades_card(assignment: Assignment) -> dict[str, object]:
    link = None if assignment.is_practice else lms_link_of(assignment.course)
    summaries = summaries_of(assignment) if link else []
    is_busy = any(each.is_busy or each.problem for each in summaries)
    return {"assignment": assignment, "link": link, "summaries": summaries, "is_busy": is_busy}
