from typing import Any

from django import template

from courses.models import Question
from courses.models.assignments import Kind
from courses.pages.paging import page_of
from grading.keys import tallies, wording

register = template.Library()

LISTED = 30  # values or spellings


@register.simple_tag(takes_context=True)
def key_rows(context: Any, question: Question) -> list[wording.KeyRow]:
    return wording.rows_of(question, context.request.course.language)


@register.simple_tag(takes_context=True)
def key_verdict(context: Any, question: Question, text: str) -> wording.KeyVerdict:
    return wording.verdict_on(question, text, context.request.course.language)


@register.inclusion_tag("grading/keys/insights.html", takes_context=True)
def key_insights(context: Any, question: Question) -> dict[str, Any]:
    language = context.request.course.language
    shown: dict[str, Any] = {"request": context.request, "question": question}
    if question.kind == Kind.CHOICE:
        options = zip(wording.rows_of(question, language), tallies.times_chosen(question), strict=True)
        return shown | {"options": list(options), "answers": question.answers.markable().count()}
    if question.kind == Kind.NUMBER:  # reading numbers is slow, so only those in view are scored
        givens = tallies.texts_given(question)
        listed = tallies.with_points(question, language, givens[:LISTED])
        return shown | {"given": listed, "has_more": len(givens) > LISTED}
    givens = tallies.with_points(question, language, tallies.spellings_given(question))
    matched = [given for given in givens if not given.is_unmatched]
    unmatched = page_of(context.request, [given for given in givens if given.is_unmatched], LISTED)
    return shown | {"given": matched[:LISTED], "has_more": len(matched) > LISTED, "page": unmatched}
