"""The two ways in which a worker scores a question: by the default method or, lacking the encoder, by STS."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from courses.models import Course, Question
from grading.models import QuestionScoring
from grading.pipeline.corpora import corpus_of
from grading.pipeline.earlier import teaching_questions
from grading.pipeline.features import Loaded
from grading.pipeline.inputs import AnswerRow, with_answers
from grading.pipeline.past import Past
from grading.scoring import adaptive, types
from grading.scoring.faults import each_answer_or_none
from grading.scoring.lexical import suggest_question


class ByFeatures:
    """Called with any marks. `summary` is then what those marks teach the rest of the course."""

    def __init__(
        self,
        question: Question,
        scored: types.QuestionInput,
        past: Past,
        loaded: Loaded,
        prior: adaptive.Prior,
    ) -> None:
        self.loaded, self.prior, self.summary = loaded, prior, ""
        self.readable = _readable_texts(scored, loaded)
        self.scored = replace(scored, past=past.examples(loaded))
        self.others = _other_summaries(question, past)

    def __call__(self, rows: Sequence[AnswerRow]) -> list[types.ScorerOutput | None]:
        question = with_answers(self.scored, (row for row in rows if row.text in self.readable))
        features, sentences = self.loaded
        refreshed = adaptive.refresh(question, features, self.others, self.prior, sentences)
        self.summary = refreshed.summary or ""
        suggestions = iter(refreshed.suggestions)
        return [next(suggestions) if row.text in self.readable else None for row in rows]


def _readable_texts(scored: types.QuestionInput, loaded: Loaded) -> set[str]:
    """With a rubric, no answer can be scored unless the sentences of every item and reference were read."""
    if not scored.rubric:
        return set(loaded.features)
    if any(text not in loaded.sentences for text in adaptive.sentences_to_read(replace(scored, answers=[]))):
        return set()
    return loaded.features.keys() & loaded.sentences.keys()


def _other_summaries(question: Question, past: Past) -> list[str]:
    """A copy's summary holds its sources' marks too. No mark may count twice, so the newest holder counts."""
    teaching = QuestionScoring.objects.filter(question__in=teaching_questions(question.assignment.course_id))
    rows = teaching.exclude(summary="").order_by("-pk").values_list("pk", "taught_by", "summary")
    counted, summaries = {question.pk, *past.question_ids}, []
    for pk, taught_by, summary in rows:
        if counted.isdisjoint([pk, *taught_by]):
            counted.update([pk, *taught_by])
            summaries.append(summary)
    return summaries


def by_sts(
    scored: types.QuestionInput, course: Course, rows: Sequence[AnswerRow]
) -> list[types.ScorerOutput | None]:
    corpus = corpus_of(course)
    attempt = partial(suggest_question, corpus=corpus)
    return each_answer_or_none(lambda some: attempt(with_answers(scored, some)), rows, scored, attempt)
