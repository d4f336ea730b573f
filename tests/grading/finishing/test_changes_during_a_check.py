import pytest
from django.urls import reverse

from courses.assignments.actions.revisions import revise
from courses.models import Question
from grading.finishing.actions.spot_checks import end_check, start_check
from grading.models import Mark
from tests.cast import add_mark
from tests.grading.results.rows import add_scored, run_check, scope_of


@pytest.fixture
def check(cast):
    add_scored(cast.question, 30)
    return start_check(scope_of(cast.question), 10, 20)


def test_a_reference_edit_is_told_of_on_the_sample_and_beside_the_result(cast, client_of, check):
    def page():
        return client_of(cast.assistant).get(reverse("spot_check", args=[check.pk]), follow=True).text

    assert "has changed since" not in page() and 'aria-current="page">Check and finish<' in page()
    revise([cast.question.pk])
    assert "has changed since" in page()
    end_check(check)
    assert "has changed since" in page()


def test_points_typed_out_of_two_are_not_saved_out_of_ten(cast, client_of, check):
    client, url = client_of(cast.assistant), reverse("mark_blind", args=[check.pk, 1])
    assert 'name="out_of" value="2.00"' in client.get(url, headers={"accept-language": "fr"}).text
    Question.objects.update(points=10)
    assert "points have changed" in client.post(url, {"points": "2", "out_of": "2.00"}).text
    assert not Mark.objects.exists()
    client.post(url, {"points": "7,5", "out_of": "10.00"})
    assert Mark.objects.get().points == 7.5


def test_the_result_and_the_offer_make_one_statement_and_a_weak_one_is_called_weak(cast, client_of):
    add_scored(cast.question, 40)
    check = run_check(scope_of(cast.question), cast.instructor, errors=3)
    add_mark(check.frozen.filter(place=None).first().answer, 1)
    client = client_of(cast.instructor)
    offer = client.get(reverse("finish_question", args=[cast.question.pk])).text
    assert "of the 29 remaining" in offer and "room for many wrong marks" in offer
    assert "of the 29 remaining" in client.get(reverse("spot_check", args=[check.pk])).text
