from celery import shared_task

from courses.models import Question
from grading.corrections.outdated import awaits_reassessment, outdated_marks
from grading.models import Reassessment


@shared_task
def reassess(question_id: int) -> None:
    """Score a changed question with its outdated marks hidden, since the scorer would only repeat them.

    The page that waits for this asks again and again, so a message that is lost or early does no harm.
    """
    from grading.pipeline.inputs import as_scored, current_rows, with_answers
    from grading.pipeline.methods import ByReadings
    from grading.pipeline.model_loader import model_loader
    from grading.pipeline.readings import Readings

    question = Question.objects.select_related("assignment__course").filter(pk=question_id).first()
    if not (question and awaits_reassessment(question) and (scorer := model_loader().scorer())):
        return
    outdated = set(outdated_marks(question).values_list("pk", flat=True))
    rows = [row._replace(mark=None) if row.answer_id in outdated else row for row in current_rows(question)]
    scored = with_answers(as_scored(question), rows)
    readings = Readings(question, scored, question.assignment.course, scorer)
    if readings.unread():
        return
    suggestions = ByReadings(question, scored, readings.load(), scorer.prior)(rows)
    results = [
        Reassessment(
            answer_id=row.answer_id,
            revision=question.revision,
            credit=each.credit if each else None,
            is_flagged=bool(each and each.flags),
        )
        for row, each in zip(rows, suggestions, strict=True)
        if row.answer_id in outdated
    ]
    fields = ["revision", "credit", "is_flagged"]
    Reassessment.objects.bulk_create(
        results, update_conflicts=True, unique_fields=["answer"], update_fields=fields
    )
