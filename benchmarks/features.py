"""What `pages` does not reach: the features' tasks and downloads, and pages while their work waits.

Each student has answered ten questions in words of their own. The LMS and the language model are the
tests' servers on loopback, which answer at once.
"""

import gc
import sys
from collections.abc import Callable, Iterator
from copy import deepcopy
from datetime import timedelta
from statistics import median

from benchmarks.large_class import QUESTIONS, SIZES, build_class, client_of, mark
from benchmarks.report import publish, seconds

# isort: split
from django.db import transaction
from django.test import override_settings
from django.urls import reverse
from django.utils import timezone

from courses.models import Answer, Enrolment, Question
from grading.calibration import actions as calibration
from grading.copying.actions import make_report
from grading.insert import insert_like
from grading.lti.grades.comparing import compare
from grading.lti.grades.sending import sync_grades
from grading.lti.roster.actions import settle
from grading.lti.roster.matching import EnrolmentIndex
from grading.models import (
    CopyingReport,
    GradeSync,
    LmsGrade,
    Replay,
    ResultsWatch,
    ScoringRequest,
    StoredOpinion,
    Suggestion,
    Trial,
)
from grading.notices.tasks import tell_news
from grading.opinions import consent
from grading.opinions.work import ask_once
from grading.pipeline.model_loader import model_loader
from grading.pipeline.opinions import opinions_of
from grading.replay.playing import play
from grading.second_marking import actions as second_marking
from tests import lms_links
from tests.cast import add_mark
from tests.chat_server import LoopbackChat
from tests.lms.lms import Lms

Times = Iterator[tuple[str, float]]  # what was done, and its seconds


def visit(person: Enrolment, route: str, subject: object, times: int = 3) -> float:
    client, url = client_of(person), reverse(route, args=[subject.pk])

    def get() -> None:
        reply = client.get(url, follow=True)
        assert reply.status_code == 200 and reply.getvalue()

    return median(seconds(get) for _ in range(times))


def make_up_suggestions() -> None:
    """Scoring would take longer than all the timing."""
    ids = Answer.objects.values_list("pk", flat=True)
    suggestion = Suggestion(method="adaptive", revision=1, credit=0.5, mark=0.5, risk=0.3, unaided_mark=0.5)
    insert_like(suggestion, ["answer_id", "key", "unaided_credit"], [(pk, str(pk), pk % 5 / 4) for pk in ids])
    ScoringRequest.objects.all().delete()


def calibrating(cast: object) -> Times:
    marked = cast.question.answers.filter(mark__isnull=False).values_list("pk", flat=True)
    ids = list(marked[: calibration.MOST_ANSWERS])
    yield "Calibration: add 30 answers", seconds(lambda: calibration.add_answers(cast.assignment, ids))
    yield "Calibration: the assistant's Review", visit(cast.assistant, "review_assignment", cast.assignment)


def marking_twice(cast: object) -> Times:
    send = second_marking.send
    yield (
        "Second marking: send a fifth",
        seconds(lambda: send(cast.assignment, cast.assistant.user, None, 20, 20)),
    )
    yield "Second marking: the next answer", visit(cast.assistant, "next_second_mark", cast.assignment)
    yield "Second marking: the marker's Review", visit(cast.assistant, "review_assignment", cast.assignment)


def comparing_copies(cast: object) -> Times:
    report = CopyingReport.request(cast.assignment)
    yield "Copied answers: the report", seconds(lambda: make_report(report.pk))
    assert CopyingReport.objects.get().state == CopyingReport.Stage.DONE


def replaying(cast: object) -> Times:
    replay = Replay.request(cast.assignment, percent_done=0)
    yield "Reading saved: the replay, with its encoding", seconds(lambda: play(replay.pk))
    assert Replay.objects.get().state == Replay.Stage.DONE


def asking_for_opinions(cast: object) -> Times:
    with LoopbackChat() as chat, override_settings(CHAT_SERVER=chat.server()):
        consent.switch_on(cast.course, consent.destination(), sends_earlier=True)
        cast.course.refresh_from_db()
        opinions_of(Question.objects.get(pk=cast.question.pk)).record_progress()
        yield "Opinions: each one, in a turn of calls", seconds(ask_once) / StoredOpinion.objects.count()
        yield "Opinions: the course's page", visit(cast.instructor, "language_model", cast.course)
        StoredOpinion.objects.all().delete()
        for question in Question.objects.all():
            rows = [(pk, pk % 3 / 2, pk % 5 / 4) for pk in question.answers.values_list("pk", flat=True)]
            opinion = StoredOpinion(basis=opinions_of(question).basis)
            insert_like(opinion, ["answer_id", "credit", "local_credit"], rows)
        yield (
            "Opinions: Compare, with one for each answer",
            visit(cast.instructor, "compare_course", cast.course),
        )


def practising(cast: object) -> Times:
    cast.course.assignments.update(is_practice=True)
    tried = {"author": cast.classmate.user, "tries": 1, "counted_since": timezone.now(), "method": "adaptive"}
    rows = cast.assignment.submissions.values_list("answers__question", "answers__text")
    Trial.objects.bulk_create(Trial(question_id=pk, text=text, **tried) for pk, text in rows)
    yield "Practice: a student's page", visit(cast.student, "practice", cast.assignment)
    yield "Practice: the overview", visit(cast.instructor, "practice_overview", cast.assignment)


def telling_news(cast: object) -> Times:
    lms_links.release(cast.assignment)
    past = timezone.now() - timedelta(seconds=1)
    ResultsWatch.objects.create(assignment=cast.assignment, due_at=past, active_at=past)
    yield "Notices: the look after a release", seconds(tell_news)
    assert cast.assignment.notices.count() == cast.assignment.submissions.count()
    ResultsWatch.objects.update(due_at=past)
    yield "Notices: a look that finds nothing", seconds(tell_news)


def syncing_with_an_lms(cast: object) -> Times:
    """The LMS knows the students only by their names, so each waits to be matched."""
    lms = Lms()
    link, lms.page_size = lms_links.link_course(lms, cast.course), 1000
    for student in cast.course.enrolments.students():
        lms.course.enrol(student.name)
    yield "LMS roster: the first sync", seconds(lambda: lms_links.sync_roster(link))
    yield "LMS roster: its page, with no one matched", visit(cast.instructor, "lms_roster", cast.course)
    members = list(link.members.all())
    matches = EnrolmentIndex(link).match(members)
    choices = {each.pk: str(matches[each.subject].candidates[0].pk) for each in members}
    yield "LMS roster: match everyone", seconds(lambda: settle(link, choices))
    yield "LMS roster: a sync with no change", seconds(lambda: lms_links.sync_roster(link))

    lms_links.release(cast.assignment)
    lms_links.link_assignment(lms, cast.assignment)
    sync = GradeSync.objects.create(activity=link.activities.get())
    sync.take_lease()
    yield "LMS grades: work them out", seconds(lambda: compare(sync))
    turn = seconds(lambda: sync_grades(sync))
    sent = LmsGrade.objects.filter(state=LmsGrade.GradeState.SENT).count()
    yield "LMS grades: each one, in a turn of sending", turn / sent
    yield "LMS grades: their page", visit(cast.instructor, "lms_grades", cast.assignment)
    lms.close()


def downloading(cast: object) -> Times:
    yield "Download: the gradebook", visit(cast.instructor, "export_gradebook", cast.course, times=1)
    yield "Download: the answers", visit(cast.instructor, "export_answers", cast.assignment, times=1)
    yield "Download: the evidence", visit(cast.instructor, "export_evidence", cast.assignment, times=1)


def time_feature(feature: Callable[[object], Times], cast: object) -> dict[str, float]:
    """Each starts from the same class."""
    with transaction.atomic():
        times = dict(feature(deepcopy(cast)))
        transaction.set_rollback(True)
    return times


def time_features(size: int) -> dict[str, float]:
    cast, times = build_class(size, QUESTIONS, size), {}
    mark(cast, every=1)
    make_up_suggestions()
    gc.freeze()  # as a server does when it starts
    for feature in calibrating, marking_twice:  # while one answer is left for Review
        times |= time_feature(feature, cast)
    add_mark(cast.answer, 1)
    for feature in (
        *(comparing_copies, replaying, asking_for_opinions, practising),
        *(telling_news, syncing_with_an_lms, downloading),
    ):
        times |= time_feature(feature, cast)
    return times


if __name__ == "__main__":
    sizes = [int(size) for size in sys.argv[1:]] or SIZES
    model_loader().scorer()
    tables = [time_features(size) for size in sizes]
    rows = [[name, *(f"{1000 * table[name]:,.0f}" for table in tables)] for name in tables[0]]
    publish("features", ["In ms", *(f"{size:,} students" for size in sizes)], rows)
