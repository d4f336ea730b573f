"""The answers whose marks one person may not see, since they are to mark them blind. See `blindness`."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import QuerySet

from courses.access import Request
from courses.models import Answer, Enrolment, Role, User
from grading.models import CalibrationAnswer, SecondMark


class BlindWork:
    """By question, the answers that wait for one person's second mark, and for their practice mark."""

    def __init__(self, user: User) -> None:
        self.second: dict[int, set[int]] = defaultdict(set)
        self.practice: dict[int, set[int]] = defaultdict(set)
        self._withheld: dict[int, set[int]] = {}
        # Most people have no such work, and a first look takes far less to build than the exact query.
        if (second := SecondMark.objects.filter(marker=user, points=None)).exists():
            self.second = _by_question(second.waiting())
        if Enrolment.objects.filter(user=user, role=Role.ASSISTANT).exists():
            self.practice = _by_question(CalibrationAnswer.objects.waiting_for(user))
        self.question_ids = self.second.keys() | self.practice.keys()

    def withheld_ids(self, question_ids: Iterable[int]) -> set[int]:
        """Those that wait, and those whose mark would give theirs away: equal answers, and other versions."""
        wanted = self.question_ids.intersection(question_ids) if self.question_ids else set()
        for pk in wanted - self._withheld.keys():
            self._withheld[pk] = _with_relatives(pk, self.second[pk] | self.practice[pk])
        return {answer_id for pk in wanted for answer_id in self._withheld[pk]}


def blind_work_of(request: Request) -> BlindWork:
    """Read once for a whole request."""
    if "blind_work" not in vars(request):
        vars(request)["blind_work"] = BlindWork(request.user)
    return vars(request)["blind_work"]


def _by_question(work: QuerySet) -> dict[int, set[int]]:
    """In an archived course nothing can be marked, so nothing waits."""
    waiting = work.filter(answer__question__assignment__course__archived_at=None)
    found = defaultdict(set)
    for question_id, pk in waiting.values_list("answer__question", "pk"):
        found[question_id].add(pk)
    return found


def _with_relatives(question_id: int, ids: set[int]) -> set[int]:
    answers = Answer.objects.filter(question=question_id)
    rows = list(answers.values_list("pk", "submission", "text", "suggestion__key"))
    own = [row for row in rows if row[0] in ids]
    submissions, texts = {row[1] for row in own}, {row[2] for row in own}
    keys = {row[3] for row in own if row[3]}
    return {
        pk for pk, submission, text, key in rows if submission in submissions or text in texts or key in keys
    }
