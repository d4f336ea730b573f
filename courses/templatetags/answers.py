from django import template
from django.utils.html import format_html, format_html_join

from courses import keys
from courses.models import Question
from courses.models.assignments import Kind
from courses.templatetags.markup import inline_markdown

register = template.Library()


@register.filter
def shown_for(text: str, question: Question) -> str:
    return keys.shown_text(question, text)


@register.filter
def as_answer(text: str, question: Question) -> str:
    """For an element of the class "written": a choice's options as they were offered, or code as code."""
    if question.kind == Kind.CHOICE:
        lines = keys.lines_of_choice(question, text)
        shown = [(inline_markdown(line.text) if line.is_option else line.text,) for line in lines]
        return format_html_join("\n", '<span class="prose">{}</span>', shown)
    return format_html('<span class="code">{}</span>', text) if question.is_code else text
