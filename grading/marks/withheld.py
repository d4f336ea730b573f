"""The answers whose marks one person may not see, since they are to mark them blind. See `blindness`."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import QuerySet

from courses.access import Request
from courses.models import Answer, User
from grading.models import CalibrationAnswer, SecondMark


def _waiting(user: User) -> list[QuerySet]:
    """In an archived course nothing can be marked, so nothing waits."""
    kinds = [SecondMark.objects.waiting().filter(marker=user), CalibrationAnswer.objects.waiting_for(user)]
    return [kind.filter(answer__question__assignment__course__archived_at=None) for kind in kinds]


def waiting_by_question(request: Request) -> dict[int, set[int]]:
    """The answers that wait for this person's second or practice mark. One query for a whole request."""
    if "waiting_answers" not in vars(request):
        second, practice = (kind.values_list("answer__question", "pk") for kind in _waiting(request.user))
        found = defaultdict(set)
        for question_id, pk in second.union(practice, all=True):
            found[question_id].add(pk)
        vars(request).update(waiting_answers=dict(found), withheld_answers={})
    return vars(request)["waiting_answers"]


def withheld_ids(request: Request, question_ids: Iterable[int]) -> set[int]:
    """Those that wait, and those whose mark would give theirs away: equal answers, and other versions."""
    waiting = waiting_by_question(request)
    if not waiting:
        return set()
    known, wanted = vars(request)["withheld_answers"], waiting.keys() & set(question_ids)
    for pk in wanted - known.keys():
        known[pk] = _with_relatives(pk, waiting[pk])
    return set().union(*(known[pk] for pk in wanted))


def _with_relatives(question_id: int, ids: set[int]) -> set[int]:
    answers = Answer.objects.filter(question=question_id)
    rows = list(answers.values_list("pk", "submission", "text", "suggestion__key"))
    own = [row for row in rows if row[0] in ids]
    submissions, texts = {row[1] for row in own}, {row[2] for row in own}
    keys = {row[3] for row in own if row[3]}
    return {
        pk for pk, submission, text, key in rows if submission in submissions or text in texts or key in keys
    }
