from collections.abc import Sequence
from functools import partial

from django.db.models import Max

from courses.models import Question
from grading.models import Trial
from grading.pipeline.inputs import AnswerRow, as_scored, current_rows, with_answers
from grading.pipeline.methods import ByReadings, by_sts
from grading.pipeline.model_loader import model_loader
from grading.pipeline.readings import READ_AT_ONCE, Readings, first_slice
from grading.pipeline.suggestions import ScoreColumns
from grading.scoring import entailment, types
from grading.scoring.faults import each_or_none


def score_trials() -> bool:
    """Score a slice of one question's pending trials, if there are any."""
    pending = Trial.objects.filter(method="")
    questions = Question.objects.filter(trials__in=pending).select_related("assignment__course")
    latest_first = questions.annotate(latest=Max("trials")).order_by("-latest")
    question = next((each for each in latest_first if not is_reading_references(each)), None)
    if not question:
        return False
    trials = list(pending.filter(question=question))
    texts = first_slice([trial.text for trial in trials], READ_AT_ONCE, as_scored(question).references)
    results = each_or_none(lambda some: suggest(question, some), texts)
    unchanged = pending.filter(question__revision=question.revision)
    for trial, result in zip(trials, results, strict=False):
        unchanged.filter(pk=trial.pk).update(**ScoreColumns.of(result)._asdict())
    return True


def is_reading_references(question: Question) -> bool:
    """Whether they are a long job that is under way, which a trial must not do again at one go."""
    scorer = model_loader().scorer()
    if not scorer or not question.scoring_requests.exists():
        return False
    scored = as_scored(question)
    unread = Readings(question, scored, question.assignment.course, scorer).unread()
    return len(first_slice(unread, READ_AT_ONCE, scored.references)) < len(unread)


def suggest(question: Question, texts: Sequence[str]) -> list[types.Suggestion | None]:
    """What each text would get as one more answer from the class."""
    course, rows, scorer = question.assignment.course, current_rows(question), model_loader().scorer()
    scored, tried = (
        with_answers(as_scored(question), rows),
        [AnswerRow(0, text, None, None) for text in texts],
    )
    if not scorer:
        return by_sts(scored, course, [*tried, *(row for row in rows if row.mark is not None)])[: len(tried)]
    readings = Readings(question, scored, course, scorer)
    known = readings.load()
    unread = [text for text in (*texts, *(each.text for each in scored.references)) if text not in known]
    fresh = {text: data for text, data in zip(unread, readings.compute(unread), strict=True) if data}
    if model := model_loader().entailment(course.language):
        reread = partial(entailment.reread, model, scored.references)
        checked = each_or_none(lambda some: reread(some, [fresh[text] for text in some]), [*fresh])
        fresh |= {text: data for text, data in zip(fresh, checked, strict=True) if data}
    by_readings = ByReadings(question, scored, known | fresh, scorer.prior)
    return [by_readings([row, *rows])[0] for row in tried]
