"""Asking about one question's answers, for one turn."""

from collections import defaultdict
from collections.abc import Collection
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from courses.models import Answer, Question
from grading.models import JUDGED_KINDS, OpinionProgress, Priority, QuestionRubric, StoredOpinion
from grading.opinions.caller import Caller
from grading.pipeline.opinions import QuestionOpinions
from grading.pipeline.requests import request_scoring
from grading.scoring.opinion.asking import Opinion, ask
from grading.scoring.opinion.server import ChatError, Fault

MARKED_FIRST = 100  # the scorer learns from marked answers how far to trust the model
RETRIES = 2
MAY_BE_THE_ANSWERS = (Fault.TIMEOUT, Fault.SERVER_ERROR)  # so one answer must not be tried for ever
COLUMNS = ["credit", "ticked", "reason", "fault", "retries_left"]


def ask_about(question: Question, caller: Caller) -> None:
    course = question.assignment.course
    opinions = QuestionOpinions(question, course, QuestionRubric.of(question))
    progress = OpinionProgress.objects.filter(question=question)
    progress.update(served_at=timezone.now())
    known = {row.pop("answer__text"): row for row in _best_last(opinions)}
    unasked = _in_order(opinions)
    for text in list(unasked):
        if text in known and not known[text]["retries_left"]:
            _store(opinions, unasked.pop(text), known[text])
    call = partial(ask, caller.client, opinions.shown, course.language)
    for text, result in caller.call_each(call, unasked, course.pk):
        if columns := _columns(result, known.get(text)):
            _store(opinions, unasked[text], columns)
    if progress.filter(paused_until__gt=timezone.now()).exists():
        return  # they still count as waiting, so the first turn after the pause takes them to the scorer
    with transaction.atomic():
        opinions.record_progress()
        request_scoring([question.pk], Priority.BATCH)


def _best_last(opinions: QuestionOpinions) -> list[dict[str, Any]]:
    """What is stored for the texts of the unasked answers."""
    same_text = opinions.stored().filter(answer__text__in=opinions.unasked().values("text"))
    return list(same_text.order_by("-retries_left", "-fault").values("answer__text", *COLUMNS))


def _in_order(opinions: QuestionOpinions) -> dict[str, list[int]]:
    """The unasked answers' ids by text: some marked ones, then the riskiest, and last those that failed."""
    judged = opinions.sendable().filter(mark__kind__in=JUDGED_KINDS, mark__is_copy=False)
    teachers = set(judged.order_by("pk").values_list("pk", flat=True)[:MARKED_FIRST])
    failed = set(opinions.stored().filter(retries_left__gt=0).values_list("pk", flat=True))
    by_risk = opinions.unasked().order_by(F("suggestion__risk").desc(nulls_last=True), "pk")
    rows = by_risk.values_list("pk", "text", "mark__kind")
    ids = defaultdict(list)
    for pk, text, _ in sorted(rows, key=lambda row: (row[0] in failed, row[0] not in teachers, bool(row[2]))):
        ids[text].append(pk)
    return ids


def _columns(result: Opinion | ChatError, before: dict[str, Any] | None) -> dict[str, Any] | None:
    """None where the answer is not to blame, and simply waits."""
    if isinstance(result, Opinion):
        return {"credit": result.credit, "ticked": sorted(result.ticked), "reason": result.reason}
    if result.fault in MAY_BE_THE_ANSWERS:
        return {"fault": result.fault, "retries_left": before["retries_left"] - 1 if before else RETRIES}
    return None if result.fault.is_of_the_server else {"fault": result.fault}


@transaction.atomic
def _store(opinions: QuestionOpinions, answer_ids: Collection[int], columns: dict[str, Any]) -> None:
    still_there = Answer.objects.filter(pk__in=answer_ids).values_list("pk", flat=True)
    StoredOpinion.objects.bulk_create(
        [StoredOpinion(answer_id=pk, basis=opinions.basis, **columns) for pk in still_there],
        update_conflicts=True,
        unique_fields=["answer"],
        update_fields=["basis", "local_credit", *COLUMNS],
    )
