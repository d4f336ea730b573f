"""The language model's parts of other features' pages. A course without one costs no query."""

from typing import Any

from django import template
from django.conf import settings

from courses.models import Course, Question
from grading.marks.blindness import VisibleSuggestions
from grading.marks.displayed_suggestion import suggested_points
from grading.marks.scope import Scope
from grading.models import ChatState, OpinionProgress, RubricDraft
from grading.opinions import consent, usage
from grading.opinions.labels import FAULT_LABELS
from grading.opinions.status import OpinionStatus, site_problem
from grading.pipeline.opinions import QuestionOpinions

register = template.Library()
register.filter("may_send", consent.may_send)
register.simple_tag(site_problem)


@register.filter
def fault_label(fault: str) -> str:
    return str(FAULT_LABELS[fault])


@register.simple_tag(takes_context=True)
def opinion_status(context: Any) -> OpinionStatus | None:
    """Of the page's question or, without one, of its assignment or its course."""
    course: Course = context.request.course
    if not course.language_model:
        return None
    if question := context.get("question"):
        return OpinionStatus.of(course, question=question)
    if assignment := context.get("assignment"):
        return OpinionStatus.of(course, question__assignment=assignment)
    return OpinionStatus.of(course)


@register.inclusion_tag("grading/opinions/opinion.html")
def model_opinion(page: Any) -> dict[str, Any]:
    """On a review page. It is hidden wherever the suggestion is."""
    course = page.request.course
    if not (course.language_model and page.displayed):
        return {}
    opinion = QuestionOpinions(page.question, course, page.rubric).stored().filter(pk=page.answer.pk).first()
    if not opinion or opinion.credit is None:
        return {"opinion": opinion}
    return {
        "opinion": opinion,
        "points": suggested_points(page.question, opinion.credit),
        "most": page.question.points,
        "ticked": [item for item in page.rubric.live if item.pk in opinion.ticked],
        "is_markable": page.is_markable,
    }


@register.simple_tag
def rubric_draft(question: Question) -> RubricDraft | None:
    return RubricDraft.objects.filter(question=question).first()


@register.simple_tag(takes_context=True)
def model_comparisons(context: Any) -> list[Any]:
    from grading.reports import model_comparison

    scope = Scope(context.request.course, context["assignment"], context["question"])
    visible = VisibleSuggestions(context.request, scope.questions.values_list("pk", flat=True))
    return model_comparison.model_comparisons(scope, visible)


@register.inclusion_tag("grading/opinions/site.html")
def site_model() -> dict[str, Any]:
    """For the status page. It names each setting that it shows, so that the key never reaches a template."""
    if not (server := settings.CHAT_SERVER):
        return {}
    courses = consent.sending_courses()
    waiting = OpinionProgress.objects.filter(question__assignment__course__in=courses)
    return {
        "url": server.url,
        "model": server.model,
        "has_key": bool(server.key),
        "concurrency": server.concurrency,
        "calls_a_day": server.calls_a_day,
        "courses": courses.count(),
        "waiting": sum(waiting.values_list("waiting", flat=True)),
        "state": ChatState.objects.first(),
        "problem": site_problem(),
        "usages": usage.today_and_in_all(),
    }
