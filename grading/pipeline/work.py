"""What a worker does when it is woken."""

from collections.abc import Callable

from django.db import InterfaceError, OperationalError, transaction

from courses.models import Question
from grading.models import Mark, Priority, QuestionScoring
from grading.pipeline import jobs
from grading.pipeline.earlier import questions_in_use
from grading.pipeline.model_loader import model_loader
from grading.pipeline.requests import key_marks_due, request_scoring
from grading.pipeline.slices import Slice
from grading.scoring.faults import log_failure


def work_once(wake_worker: Callable[[], object] = lambda: None) -> bool:
    """Whether there was anything to do. `wake_worker` is called whenever more work is waiting."""
    model_loader().report()
    job = jobs.claim()
    if not job:
        return False
    if jobs.available().exists():
        wake_worker()
    try:
        if Question.objects.with_key().filter(pk=job.scoring.pk).exists():
            _mark_by_key(job)
        elif job.scoring.has_failed_too_often:
            Slice(job).give_up()
        else:
            Slice(job).run()
    except (InterfaceError, OperationalError):
        raise  # no fault of these answers: the lease runs out, and a sweep finds the work again
    except Exception as error:
        log_failure(error)
        if not job.scoring.has_failed_too_often:
            job.scoring.end_lease()
    if jobs.available().exists():
        wake_worker()
    return True


def _mark_by_key(job: jobs.Job) -> None:
    """It makes no suggestion. After too many failures, the answers are left to a person."""
    if not job.scoring.has_failed_too_often:
        key_marks_due.send(Question, question_id=job.scoring.pk)
    with transaction.atomic():
        job.finish(None)


def look_for_work() -> bool:
    """Whether any is waiting, now that questions scored without this worker's models are asked for again."""
    model_loader().keep_ready()
    if scorer := model_loader().scorer():
        idle = questions_in_use().filter(scoring_requests=None)
        outdated = idle.filter(scoring__isnull=False).exclude(scoring__edition=scorer.edition)
        question_ids = list(outdated.values_list("pk", flat=True))
        QuestionScoring.objects.filter(pk__in=question_ids).update(unreadable=[])  # it may read them now
        # The marked ones go first, since the others learn from them.
        marked = Mark.objects.judged().filter(answer__question__in=question_ids)
        marked_ids = set(marked.values_list("answer__question", flat=True).distinct())
        request_scoring(marked_ids, Priority.BATCH)
        request_scoring(set(question_ids) - marked_ids, Priority.BATCH)
    return jobs.available().exists()
