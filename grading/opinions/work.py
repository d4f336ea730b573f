"""Calls to the model run in a thread of their own beside a worker, so that no task ever waits for one."""

from collections.abc import Callable
from datetime import timedelta
from functools import cache, partial
from threading import Lock, Thread

from django.conf import settings
from django.db import connection
from django.db.models import F, Max, QuerySet
from django.utils import timezone

from courses.models import Question
from grading.models import ChatState, OpinionProgress, QuestionRubric, RubricDraft
from grading.opinions import usage
from grading.opinions.answers import ask_about
from grading.opinions.caller import LONGEST_PAUSE, Caller
from grading.opinions.consent import may_send, sending_courses
from grading.opinions.labels import DAY_LIMIT, OWN_ERROR
from grading.pipeline.opinions import QuestionOpinions
from grading.scoring.faults import PLAIN, log_failure
from grading.scoring.opinion.asking import ask, ask_for_items
from grading.scoring.opinion.client import ChatClient
from grading.scoring.opinion.server import ChatError

_is_running = Lock()
_client_of = cache(ChatClient)  # a client remembers whether its server takes a schema


def start_asking() -> None:
    if _is_running.acquire(blocking=False):
        Thread(target=_ask_until_idle, name="opinions", daemon=True).start()


def _ask_until_idle() -> None:
    try:
        while ask_once():
            pass
    except Exception as error:  # the lease runs out, and a sweep starts again
        log_failure(error)
    finally:
        _is_running.release()
        connection.close()


def ask_once() -> bool:
    """One turn. Whether there was anything to do."""
    state, _ = ChatState.objects.get_or_create(pk=1)
    is_held = state.leased_until and state.leased_until > timezone.now()
    turn = None if is_held else _next_turn(state)
    if not (turn and state.take_lease()):
        return False
    if state.has_failed_too_often:
        until = timezone.now() + timedelta(seconds=LONGEST_PAUSE)
        state.end_lease(attempts=0, fault=OWN_ERROR, paused_until=until, awaits_test=False)
        return False
    caller = Caller(state, _client_of(settings.CHAT_SERVER))
    turn(caller)
    caller.finish()
    return True


def _next_turn(state: ChatState) -> Callable[[Caller], None] | None:
    """A test and a draft go first, since someone is looking at the page."""
    if state.awaits_test:
        return _test
    if (state.paused_until and state.paused_until > timezone.now()) or usage.calls_left() <= 0:
        return None
    allowed = {"question__assignment__course__in": sending_courses()}
    drafted = RubricDraft.objects.filter(is_pending=True, **allowed).values_list("pk", flat=True).first()
    question_id = drafted or _longest_waiting(OpinionProgress.objects.filter(**allowed))
    if not question_id:
        return None
    question = Question.objects.select_related("assignment__course").filter(pk=question_id).first()
    if not (question and may_send(question.assignment.course)):
        return None
    return partial(_draft if drafted else ask_about, question)


def _longest_waiting(progress: QuerySet[OpinionProgress]) -> int | None:
    """Courses take turns, and so do the questions of each."""
    waiting = progress.filter(waiting__gt=0).exclude(paused_until__gt=timezone.now())
    in_turn = waiting.order_by(F("served_at").asc(nulls_first=True), "-pk")
    questions = list(in_turn.values_list("pk", "question__assignment__course"))
    if not questions:
        return None
    served = progress.exclude(served_at=None).values_list("question__assignment__course")
    last_turns = {course: at.timestamp() for course, at in served.annotate(Max("served_at"))}
    return min(questions, key=lambda each: last_turns.get(each[1], 0))[0]


def _test(caller: Caller) -> None:
    """It sends an invented answer."""
    call = partial(ask, caller.client, PLAIN, "en")
    fault = DAY_LIMIT  # unless a call is made
    for _, result in caller.call_each(call, [PLAIN.answers[0].text], None):
        fault = result.fault if isinstance(result, ChatError) else ""
    ChatState.objects.update(awaits_test=False, tested_at=timezone.now(), test_fault=fault)


def _draft(question: Question, caller: Caller) -> None:
    course = question.assignment.course
    shown = QuestionOpinions(question, course, QuestionRubric.of(question)).shown
    call = partial(ask_for_items, caller.client, shown)
    for _, result in caller.call_each(call, [course.language], course.pk):
        outcome = {"fault": result.fault} if isinstance(result, ChatError) else {"items": result.texts}
        RubricDraft.objects.filter(question=question).update(is_pending=False, **outcome)
