from django import template

from grading.course_grades.percentages import percent

register = template.Library()
register.filter(percent)
