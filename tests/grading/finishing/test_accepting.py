from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from courses.assignments.actions.revisions import revise
from courses.models import Answer, Question, Step
from grading.finishing.actions.accepting import accept_rest
from grading.finishing.actions.spot_checks import end_check, start_check
from grading.marks.scope import Scope
from grading.models import Acceptance, Mark, MarkKind, Suggestion
from tests.cast import add_mark, add_question
from tests.grading.results.rows import add_scored, points_of, run_check, sample_of, scope_of


@pytest.fixture
def check(cast):
    add_scored(cast.question, 40)
    return run_check(scope_of(cast.question), cast.instructor)


@pytest.fixture
def rest(check):
    return list(Answer.objects.filter(frozen__spot_check=check, mark=None))


@pytest.fixture
def post(cast, client_of):
    url = reverse("accept_question", args=[cast.question.pk])
    return lambda **data: client_of(cast.instructor).post(url, data, follow=True)


def test_it_applies_what_was_frozen_though_the_suggestions_have_moved(check, rest, post):
    Suggestion.objects.update(credit=0.1)
    assert "30 answers were marked" in post(check=check.pk).text
    assert points_of(rest) == [2] * 30
    assert Mark.objects.filter(kind=MarkKind.BULK).count() == 30


def test_it_leaves_what_was_since_marked_flagged_revised_or_handed_in(cast, check, rest, post):
    marked, flagged, revised = rest[:3]
    add_mark(marked, 1)
    Suggestion.objects.filter(pk=flagged.pk).update(flags="contradiction")
    Answer.objects.filter(pk=revised.pk).update(is_current=False)
    [late] = add_scored(cast.question, 1)
    page = post(check=check.pk).text
    assert points_of([marked, flagged, revised, late, cast.answer]) == [1, None, None, None, None]
    assert "27 answers were marked" in page and "No spot check was made of 1 suggestion" in page


@pytest.mark.parametrize("change", [{}, {"points": 4}, {"step": Step.WHOLE}])
def test_nothing_frozen_is_applied_once_the_question_has_changed(cast, check, rest, post, change):
    Question.objects.update(**change) if change else revise([cast.question.pk])
    Suggestion.objects.update(revision=Question.objects.get().revision)
    page = post(check=check.pk).text
    assert points_of(rest) == [None] * 30
    assert "With 95% confidence" not in page and "No spot check was made of 30" in page


def test_skipped_answers_stay_for_a_person(cast, post):
    add_scored(cast.question, 40)
    check = start_check(scope_of(cast.question), 10, 20)
    assert "under way" in post(unchecked="").text
    end_check(check)
    assert "at most 30 of the 30 remaining" in post().text
    post(check=check.pk)
    post(unchecked="")
    assert points_of(sample_of(check)) == [None] * 10
    assert Mark.objects.count() == 30


def test_only_the_latest_check_can_be_applied(cast, check):
    run_check(scope_of(cast.question), cast.instructor, errors=5)
    with pytest.raises(ValidationError):
        accept_rest(scope_of(cast.question), check, cast.instructor.user)


def test_one_question_of_an_assignment_s_check_may_hold_all_its_errors(cast, client_of):
    add_scored(cast.question, 12)
    add_scored(add_question(cast.assignment, "Why is ice slippery?", "A film of water."), 288)
    check = run_check(Scope.of(cast.assignment), cast.instructor, size=30)
    response = client_of(cast.instructor).get(reverse("finish_question", args=[cast.question.pk]))
    [(_, claim)] = response.context["offers"]
    assert claim.percent == 100
    assert accept_rest(scope_of(cast.question), check, cast.instructor.user) == claim.answers


def test_with_no_check_an_equal_answer_s_mark_beats_an_older_suggestion(cast, post):
    marked, equal, other = add_scored(cast.question, ["It boils", "it boils.", "It dries"], 0.7)
    add_mark(marked, 0)
    assert "No check" in post(unchecked="").text
    assert points_of([equal, other]) == [0, Decimal("1.5")]


def test_undo_keeps_the_marks_given_since(check, rest, post):
    post(check=check.pk)
    add_mark(rest[0], 1)
    page = post(undo=Acceptance.objects.get().pk).text
    assert points_of(rest) == [1] + [None] * 29
    assert "29 marks were removed" in page and "of the 29 remaining" in page
    assert None not in points_of(sample_of(check))


@pytest.mark.parametrize("value", ["", "x", "9" * 30, "\0"])
def test_a_bad_id_is_not_found(post, value):
    assert post(check=value).status_code == post(undo=value).status_code == 404
