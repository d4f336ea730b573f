"""Mail, imports and scoring share one scheme, so each must behave alike."""

import pytest
from django.utils import timezone

from courses.models import QueuedEmail
from grading.models import CopyingReport, QuestionScoring, Replay, Upload
from shortmark.server.worker import resume_work


@pytest.fixture(params=["mail", "import", "scoring"])
def read_work(request, cast):
    """Reads the one row of work, as a worker would."""
    if request.param == "mail":
        work = QueuedEmail.objects.create(reset_for=cast.student.user)
    elif request.param == "import":
        work = Upload.objects.create(course=cast.course, user=cast.instructor.user)
    else:
        work = QuestionScoring.objects.create(question=cast.question)
    return lambda: type(work).objects.get(pk=work.pk)


def test_of_two_workers_only_one_gets_the_work(read_work):
    first, second = read_work(), read_work()
    assert [first.take_lease(), second.take_lease(), read_work().take_lease()] == [True, False, False]
    assert read_work().attempts == 1


def test_a_worker_whose_lease_was_taken_over_stores_nothing(read_work):
    late = read_work()
    late.take_lease()
    late.held.update(leased_until=timezone.now())
    successor = read_work()
    assert successor.take_lease()
    assert not late.end_lease(attempts=0)
    assert read_work().attempts == 2
    assert successor.end_lease()


@pytest.mark.parametrize("model", [CopyingReport, Replay])
def test_a_report_that_a_restart_cut_off_goes_on_at_once_but_not_for_ever(cast, model):
    model.request(cast.assignment)
    for _attempt in range(model.MAX_ATTEMPTS):
        assert model.unattended().get().begin()
        assert not model.unattended()
        resume_work()
    assert not model.unattended().get().begin()
    assert model.objects.get().state == model.Stage.FAILED
