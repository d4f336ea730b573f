import pytest
from django.urls import reverse
from django.utils import timezone

from courses.models import Reference
from grading.administration.personal_data import erase, export
from grading.copying import actions
from grading.models import CopyingReport, SharedWording
from tests.cast import add_answers
from tests.grading.copying.steps import make_waiting_reports
from tests.grading.copying.texts import ORDINARY, ORIGINAL, REWORDED


@pytest.fixture
def copied(cast):
    return add_answers(cast.question, [ORIGINAL, REWORDED, *ORDINARY])[:2]


@pytest.fixture
def compare(cast, client_of):
    client, url = client_of(cast.instructor), reverse("copying", args=[cast.assignment.pk])

    def compare(meanwhile=make_waiting_reports):
        client.post(url)
        meanwhile()
        return client.get(url).text

    compare.page = lambda: client.get(url).text
    return compare


def test_a_reference_hides_the_pair_unless_it_was_made_from_an_answer(cast, copied, compare):
    reference = Reference.objects.create(question=cast.question, text=ORIGINAL, source=copied[0])
    assert "1 pair is listed" in compare()
    Reference.objects.filter(pk=reference.pk).update(source=None)
    assert "No two students share" in compare()


def test_the_page_says_when_answers_came_later(cast, copied, compare):
    assert "arrived after" not in compare()
    add_answers(cast.question, ["It boils."])
    assert "arrived after" in compare.page()


def test_the_page_warns_of_names_before_it_shows_them(copied, compare):
    assert "shows names" in compare.page()
    assert copied[0].submission.enrolment.name in compare()


def test_a_students_export_names_the_pair_without_the_others_text_and_erasing_removes_it(
    cast, copied, compare
):
    compare()
    student = copied[1].submission.enrolment
    exported = str(export(student))
    assert "shared wording" in exported and "lucky few" not in exported
    erase(cast.admin, student)
    assert not SharedWording.objects.exists()
    assert "No two students share" in compare.page()


def test_a_report_that_keeps_killing_its_worker_ends_as_failed_and_can_be_asked_again(copied, compare):
    def die_three_times():
        CopyingReport.objects.update(attempts=3, leased_until=timezone.now())
        make_waiting_reports()

    assert "could not be compared" in compare(die_three_times)
    assert "1 pair is listed" in compare()


def test_pairs_over_the_limit_are_counted(cast, copied, compare, monkeypatch):
    monkeypatch.setattr(actions, "MOST_PAIRS", 1)
    add_answers(cast.question, [ORIGINAL])
    assert "2 weaker pairs are left out" in compare()
