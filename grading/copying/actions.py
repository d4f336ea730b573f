from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from courses.models import Answer, Assignment, Question, Reference
from courses.models.assignments import Kind
from courses.queue import wake
from grading.copying.wording import QuestionAnswers, similar_pairs
from grading.models import CopyingReport, SharedWording

REPORT_TASK = "grading.copying.tasks.make_copying_report"
MOST_PAIRS = 1000


def compared_answers(assignment: Assignment) -> QuerySet[Answer]:
    """Answers to a question with a key are meant to be alike."""
    return Answer.objects.markable().filter(question__assignment=assignment, question__kind=Kind.WRITTEN)


@transaction.atomic
def request_report(assignment: Assignment) -> None:
    wake(REPORT_TASK, CopyingReport.request(assignment).pk)


def make_report(report_id: int) -> None:
    report = CopyingReport.unattended().filter(pk=report_id).select_related("assignment").first()
    if not (report and report.begin()):
        return
    answers = compared_answers(report.assignment)
    questions = report.assignment.questions.in_bulk()
    texts: dict[int, dict[int, str]] = {pk: {} for pk in questions}
    answer_ids = {}
    rows = answers.order_by("submission").values_list("pk", "question", "submission", "text")
    for pk, question_id, submission_id, text in rows.filter(question__in=questions):
        texts[question_id][submission_id], answer_ids[question_id, submission_id] = text, pk
    pairs = similar_pairs(
        {pk: QuestionAnswers(_given(question), texts[pk]) for pk, question in questions.items()}
    )
    shared = [
        SharedWording(
            report=report,
            rank=rank,
            answer_id=answer_ids[passages.question_id, pair.student],
            other_answer_id=answer_ids[passages.question_id, pair.other],
            spans=passages.spans,
            other_spans=passages.other_spans,
        )
        for rank, pair in enumerate(pairs[:MOST_PAIRS])
        for passages in pair.passages
    ]
    _store(report, shared, max(answer_ids.values(), default=0), len(pairs[MOST_PAIRS:]))


def _given(question: Question) -> list[str]:
    """A reference that was made from an answer is still that student's wording."""
    references = Reference.objects.filter(question=question, source=None).values_list("text", flat=True)
    return [question.assignment.instructions, question.text, *references]


@transaction.atomic
def _store(report: CopyingReport, shared: list[SharedWording], last_answer_id: int, left_out: int) -> None:
    made = {"made_at": timezone.now(), "last_answer_id": last_answer_id, "pairs_left_out": left_out}
    if not report.end_lease(state=CopyingReport.Stage.DONE, **made):
        return
    report.shared.all().delete()
    # A student may have been erased meanwhile.
    kept = set(compared_answers(report.assignment).values_list("pk", flat=True))
    SharedWording.objects.bulk_create(
        each for each in shared if {each.answer_id, each.other_answer_id} <= kept
    )
