import pytest
from django.urls import reverse
from django.utils import timezone

from courses.models import Assignment
from grading.marks.blindness import BLIND
from grading.models import FrozenSuggestion, Mark, MarkKind, SpotCheck, StoredOpinion
from tests.cast import add_answers, add_mark
from tests.grading.finishing.test_accepting import FinishPage
from tests.grading.results.rows import add_scored, add_suggestions

REASON = "It has 50% of the idea."
pytestmark = pytest.mark.usefixtures("switched_on")


def test_the_reason_is_hidden_wherever_the_suggestion_is(cast, work, client_of):
    work()
    url, blind = reverse("answer", args=[cast.answer.pk]), client_of(cast.assistant)
    session = blind.session
    session[BLIND] = True
    session.save()
    assert REASON in client_of(cast.instructor).get(url).text
    assert REASON not in blind.get(url).text
    check = SpotCheck.objects.create(
        assignment=cast.assignment, number=1, pool_size=1, sample_size=1, tolerance=20
    )
    FrozenSuggestion.objects.create(answer=cast.answer, spot_check=check, points=1, out_of=2, place=1)
    assert REASON not in client_of(cast.instructor).get(url).text


def test_an_opinion_of_an_older_question_is_not_shown(cast, work, client_of):
    work()
    cast.question.references.update(text="The heat of the sun.")
    assert REASON not in client_of(cast.instructor).get(reverse("answer", args=[cast.answer.pk])).text


def test_compare_shows_each_alone_and_no_mark_reaches_its_own_local_credit(
    cast, question, chat, work, client_of
):
    answers = add_answers(question, [f"It takes {n} hours." for n in range(12)])
    for number, answer in enumerate(answers):
        chat.opinions[answer.text] = number % 3 / 2
        add_mark(answer, number % 3, kind=MarkKind.IMPORTED)
    work()
    for level, pk in ("question", question.pk), ("course", cast.course.pk):
        page = client_of(cast.instructor).get(reverse(f"compare_{level}", args=[pk]))
        [(_, count, [(_, local), (_, model)])] = page.context["comparisons"]
        assert (count, model.mae) == (12, 0)
        assert local.pearson < 0.5  # nothing in these texts tells their marks
        assert "Language model alone" in page.text
    assert not StoredOpinion.objects.filter(local_credit=None).exists()


def test_marks_accepted_in_bulk_never_carry_the_reason(cast, work, client_of):
    work()
    for answer in add_scored(cast.question, 20):
        add_mark(answer, 2)
    add_suggestions([cast.answer, *add_scored(cast.question, 30)], risk=0.02)
    FinishPage(cast.assignment, client_of(cast.instructor)).open().accept()
    assert Mark.objects.get(answer=cast.answer).kind == MarkKind.BULK
    assert REASON not in str(list(Mark.objects.values()))
    Assignment.objects.update(released_at=timezone.now())
    assert REASON not in client_of(cast.student).get(reverse("results", args=[cast.assignment.pk])).text
