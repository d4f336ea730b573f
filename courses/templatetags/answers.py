from django import template

from courses import keys
from courses.models import Question

register = template.Library()


@register.filter
def shown_for(text: str, question: Question) -> str:
    return keys.shown_text(question, text)
