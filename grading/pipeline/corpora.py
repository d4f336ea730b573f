"""A course's own text, from which STS learns which words go together."""

from functools import lru_cache
from math import log

from django.db.models import Sum

from courses.models import Answer, Course, Question, Reference
from courses.models.assignments import Kind
from grading.scoring.sts import Corpus

MOST_ANSWERS = 5000  # the latest
GROWTH = 1.25


def corpus_of(course: Course) -> Corpus:
    """Built again only when a question changes or the answers have grown by a quarter."""
    size = Answer.objects.filter(question__assignment__course=course)[:MOST_ANSWERS].count()
    revisions = Question.objects.filter(assignment__course=course).aggregate(all=Sum("revision"))["all"]
    return build(course.pk, course.language, (int(log(size + 1, GROWTH)), revisions))


@lru_cache(maxsize=8)
def build(course_id: int, language: str, stage: object) -> Corpus:
    sources = [
        Question.objects.filter(assignment__course=course_id),
        Reference.objects.filter(question__assignment__course=course_id),
        Answer.objects.markable()
        .filter(question__assignment__course=course_id, question__kind=Kind.WRITTEN)
        .order_by("-pk")[:MOST_ANSWERS],
    ]
    return Corpus([text for source in sources for text in source.values_list("text", flat=True)], language)
