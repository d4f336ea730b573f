"""The answers whose marks one person may not see, since they are to mark them blind. See `blindness`."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Value

from courses.access import Request
from courses.models import Answer, User
from grading.models import CalibrationAnswer, SecondMark


class BlindWork:
    """By question, the answers that wait for one person's second mark, and for their practice mark."""

    def __init__(self, user: User) -> None:
        self.second: dict[int, set[int]] = defaultdict(set)
        self.practice: dict[int, set[int]] = defaultdict(set)
        self._withheld: dict[int, set[int]] = {}
        # In an archived course nothing can be marked, so nothing waits.
        is_open = {"answer__question__assignment__course__archived_at": None}
        second = SecondMark.objects.waiting().filter(marker=user, **is_open)
        practice = CalibrationAnswer.objects.waiting_for(user).filter(**is_open)
        rows = second.values_list("answer__question", "pk", Value(1)).union(
            practice.values_list("answer__question", "pk", Value(0)), all=True
        )
        for question_id, pk, is_second in rows:
            (self.second if is_second else self.practice)[question_id].add(pk)
        self.question_ids = self.second.keys() | self.practice.keys()

    def withheld_ids(self, question_ids: Iterable[int]) -> set[int]:
        """Those that wait, and those whose mark would give theirs away: equal answers, and other versions."""
        wanted = self.question_ids.intersection(question_ids) if self.question_ids else set()
        for pk in wanted - self._withheld.keys():
            self._withheld[pk] = _with_relatives(pk, self.second[pk] | self.practice[pk])
        return {answer_id for pk in wanted for answer_id in self._withheld[pk]}


def blind_work_of(request: Request) -> BlindWork:
    """One query for a whole request."""
    if "blind_work" not in vars(request):
        vars(request)["blind_work"] = BlindWork(request.user)
    return vars(request)["blind_work"]


def _with_relatives(question_id: int, ids: set[int]) -> set[int]:
    answers = Answer.objects.filter(question=question_id)
    rows = list(answers.values_list("pk", "submission", "text", "suggestion__key"))
    own = [row for row in rows if row[0] in ids]
    submissions, texts = {row[1] for row in own}, {row[2] for row in own}
    keys = {row[3] for row in own if row[3]}
    return {
        pk for pk, submission, text, key in rows if submission in submissions or text in texts or key in keys
    }
