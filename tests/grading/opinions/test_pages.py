import pytest
from django.urls import reverse
from django.utils import timezone

from courses.models import Assignment, Question
from grading.marks.blindness import BLIND
from grading.models import (
    ChatState,
    FrozenSuggestion,
    Mark,
    MarkKind,
    OpinionProgress,
    SpotCheck,
    StoredOpinion,
)
from grading.opinions.work import ask_once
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


def test_an_instructor_can_accept_before_the_last_opinion(cast, chat, score, client_of):
    score()
    for answer in add_scored(cast.question, 20):
        add_mark(answer, 2)
    add_suggestions([cast.answer, *add_scored(cast.question, 30)], risk=0.02)
    page = FinishPage(cast.assignment, client_of(cast.instructor)).open()
    assert "Pause the language model" in page.text and "Accept 31 answers" not in page.text
    ChatState.objects.update_or_create(pk=1, defaults={"fault": "unreachable"})
    assert "Accept 31 answers" in page.open().text  # no one waits for a server that is down
    ChatState.objects.update(fault="")

    assert "The calls are paused until" in page.post("pause_language_model").text
    assert not ask_once()
    assert "Accept 31 answers" in page.open().text
    assert "31 answers were marked." in page.accept().text
    OpinionProgress.objects.update(paused_until=timezone.now())
    assert ask_once() and chat.asked


@pytest.mark.parametrize("flag", ["disputed", "aside"])
def test_the_models_flags_cannot_be_switched_off(cast, client_of, flag):
    add_suggestions([cast.answer], flags=flag)
    client, options = client_of(cast.instructor), reverse("marking_settings", args=[cast.question.pk])
    review = client.get(reverse("answer", args=[cast.answer.pk])).text
    assert f"flag-{flag}" in review
    assert f'value="{flag}"' not in review + client.get(options).text
    client.post(reverse("mute_flag", args=[cast.answer.pk]), {"flag": flag})
    client.post(options, {"outcome": cast.question.outcome, "muted_flags": [flag]})
    assert Question.objects.get(pk=cast.question.pk).muted_flags == []
