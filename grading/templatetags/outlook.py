from django import template

from courses.models import Assignment
from grading.finishing.outlook import AssignmentOutlook, outlook_of
from grading.marks.blindness import VisibleSuggestions

register = template.Library()


@register.simple_tag(takes_context=True)
def assignment_outlook(context: template.Context, assignment: Assignment) -> AssignmentOutlook:
    questions = assignment.questions.values_list("pk", flat=True)
    return outlook_of(assignment, VisibleSuggestions(context["request"], questions))
