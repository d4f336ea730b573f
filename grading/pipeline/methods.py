"""The two ways in which a worker scores a question: by the default method or, lacking the encoder, by STS."""

from collections.abc import Mapping, Sequence
from functools import partial

from courses.models import Course, Question
from grading.models import QuestionScoring
from grading.pipeline.corpora import corpus_of
from grading.pipeline.inputs import AnswerRow, with_answers
from grading.scoring import adaptive, types
from grading.scoring.faults import each_answer_or_none
from grading.scoring.lexical import suggest_question


class ByFeatures:
    """Called with any marks. `summary` is then what those marks teach the rest of the course."""

    def __init__(
        self, question: Question, scored: types.Question, features: Mapping[str, bytes], prior: adaptive.Prior
    ) -> None:
        self.scored, self.features, self.prior, self.summary = scored, features, prior, ""
        siblings = QuestionScoring.objects.filter(question__assignment__course=question.assignment.course_id)
        teaching = siblings.filter(question__in=Question.objects.needing_marks()).exclude(pk=question.pk)
        self.others = list(teaching.values_list("summary", flat=True))

    def __call__(self, rows: Sequence[AnswerRow]) -> list[types.Suggestion | None]:
        readable = with_answers(self.scored, (row for row in rows if row.text in self.features))
        refreshed = adaptive.refresh(readable, self.features, self.others, self.prior)
        self.summary = refreshed.summary or ""
        suggestions = iter(refreshed.suggestions)
        return [next(suggestions) if row.text in self.features else None for row in rows]


def by_sts(
    scored: types.Question, course: Course, rows: Sequence[AnswerRow]
) -> list[types.Suggestion | None]:
    corpus = corpus_of(course)
    attempt = partial(suggest_question, corpus=corpus)
    return each_answer_or_none(lambda some: attempt(with_answers(scored, some)), rows, scored, attempt)
