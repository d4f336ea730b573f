"""What the controls of the answering page need from a question. None of it depends on what is right."""

from django import template

from courses import keys
from courses.answering.choices import choice_of
from courses.answering.readings import reading_in_words

register = template.Library()
register.simple_tag(choice_of)
register.simple_tag(reading_in_words)
register.filter(keys.takes_a_unit)
