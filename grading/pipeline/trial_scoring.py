from collections.abc import Sequence

from courses.models import Question
from grading.models import Trial
from grading.pipeline.equipment import equipment
from grading.pipeline.faults import each_or_none
from grading.pipeline.inputs import Row, as_scored, live_rows, with_answers
from grading.pipeline.methods import ByReadings, by_sts
from grading.pipeline.readings import Readings
from grading.pipeline.suggestions import Verdict
from grading.scoring import entailment, types


def score_trials() -> bool:
    """Score one question's pending trials, if there are any."""
    pending = Trial.objects.filter(method="")
    latest = pending.select_related("question__assignment__course").first()
    if not latest:
        return False
    trials = list(pending.filter(question=latest.question))
    results = each_or_none(lambda texts: suggest(latest.question, texts), [trial.text for trial in trials])
    unchanged = pending.filter(question__revision=latest.question.revision)
    for trial, result in zip(trials, results, strict=True):
        unchanged.filter(pk=trial.pk).update(**Verdict.of(result)._asdict())
    return True


def suggest(question: Question, texts: Sequence[str]) -> list[types.Suggestion | None]:
    """What each text would get as one more answer from the class."""
    course, rows, scorer = question.assignment.course, live_rows(question), equipment().scorer()
    scored, tried = with_answers(as_scored(question), rows), [Row(0, text, None, None) for text in texts]
    if not scorer:
        return by_sts(scored, course, [*tried, *(row for row in rows if row.mark is not None)])[: len(tried)]
    readings = Readings(question, scored, course, scorer)
    known = readings.load()
    unread = [text for text in (*texts, *(each.text for each in scored.references)) if text not in known]
    fresh = {text: data for text, data in zip(unread, readings.compute(unread), strict=True) if data}
    if model := equipment().entailment(course.language):
        checked = entailment.reread(model, scored.references, [*fresh], [*fresh.values()])
        fresh = dict(zip(fresh, checked, strict=True))
    by_readings = ByReadings(question, scored, known | fresh, scorer.prior)
    return [by_readings([row, *rows])[0] for row in tried]
