"""No answer that is accepted unread loses a point without a reason."""

from decimal import Decimal

import pytest
from django.urls import reverse

from courses.assignments.actions.revisions import revise
from courses.models import Reference
from grading.corrections.actions import accept_again
from grading.finishing.actions.spot_checks import start_check
from grading.models import Acceptance, Mark, MarkKind, RubricSettings, ScoringRequest, Suggestion
from grading.models.suggestions import write_ticks
from grading.results.actions.release import release
from grading.scoring.rubric.items import SuggestedTick
from grading.transfer.lms_export import add_feedback, grades
from tests.cast import add_answer, add_item, add_mark
from tests.grading.results.rows import add_scored, add_suggestions, points_of

REFERENCE = "The water evaporates into the air."


@pytest.fixture
def accept(cast, client_of):
    """Presses Accept on Finish. With fields, it then sends them from the page that asks for reasons."""
    for answer in add_scored(cast.question, 20):
        add_mark(answer, 2)
    client = client_of(cast.instructor)

    def press(**fields):
        ScoringRequest.objects.all().delete()
        page = client.get(reverse("finish_assignment", args=[cast.assignment.pk]))
        counted = {"counted": page.context["outlook"].sure_digest}
        page = client.post(reverse("accept_assignment", args=[cast.assignment.pk]), counted, follow=True)
        if not fields:
            return page
        reasons = {f"reason-{cast.question.pk}-{at}": text for at, text in fields.pop("texts", {}).items()}
        return client.post(page.request["PATH_INFO"], counted | reasons | fields, follow=True)

    return press


def results_of(student, cast, client_of):
    return client_of(student).get(reverse("results", args=[cast.assignment.pk])).text


def suggest_ticks(answer, credit, ticks):
    add_suggestions([answer], credit, mark=credit, risk=0)
    stored = write_ticks([SuggestedTick(item.pk, is_on, 0.9, 0, 4, False) for item, is_on in ticks.items()])
    Suggestion.objects.filter(answer=answer).update(ticks=stored)


def test_each_level_of_mark_needs_a_reason_which_its_students_read(cast, accept, client_of):
    add_suggestions([cast.answer], 0.5, risk=0)
    others = add_scored(cast.question, ["Magic", "magic", "It evaporates"], [0, 0, 1], risk=0)
    levels = accept().context["form"].levels.values()
    assert [level[1:] for level in levels] == [(1, 1, [cast.answer.text]), (0, 2, ["Magic"])]
    refused = accept(texts={"1.00": "Say where it goes."}).text
    assert "Nothing was saved" in refused and "Say where it goes." in refused
    assert points_of([cast.answer, *others]) == [None] * 4
    accept(texts={"1.00": "Say where it goes.", "0.00": "It evaporates."})
    comments = Mark.objects.filter(kind=MarkKind.BULK).order_by("pk").values_list("comment", flat=True)
    assert list(comments) == ["Say where it goes.", "It evaporates.", "It evaporates.", ""]
    release(cast.assignment, 7)
    page = results_of(cast.student, cast, client_of)
    assert "Say where it goes." in page and REFERENCE not in page


def test_the_choice_is_remembered(cast, accept):
    add_scored(cast.question, 2, [0, 0.5], risk=0)
    accept(texts={"1.00": "Say where it goes."}, shows_reference="on")
    add_scored(cast.question, 1, 0.5, risk=0)
    assert [field.value() for field in accept().context["form"]] == [True, "Say where it goes."]


def test_the_reference_reaches_only_those_who_lose_points_and_can_no_longer_answer(cast, accept, client_of):
    add_suggestions([cast.answer], 0.5, risk=0)
    add_suggestions([add_answer(cast.question, cast.classmate, "It evaporates.")], risk=0)
    Reference.objects.create(question=cast.question, text="A classmate wrote this.", source=cast.answer)
    accept(shows_reference="on")
    assert REFERENCE not in results_of(cast.student, cast, client_of) + str(
        add_feedback(cast.assignment, grades(cast.assignment)).values()
    )
    release(cast.assignment, 7)
    cast.assignment.refresh_from_db()
    for shown in (
        results_of(cast.student, cast, client_of),
        str(add_feedback(cast.assignment, grades(cast.assignment)).values()),
    ):
        assert shown.count(REFERENCE) == 1 and "A classmate wrote this." not in shown
    assert REFERENCE not in results_of(cast.classmate, cast, client_of)


def test_a_question_with_no_reference_to_show_needs_a_written_reason(cast, accept):
    add_suggestions([cast.answer], 0.5, risk=0)
    Reference.objects.update(source=cast.answer)
    assert "no reference answer to show" in accept(shows_reference="on").text
    assert not Acceptance.objects.exists()


def test_a_copy_of_a_mark_without_a_comment_needs_a_reason_too(cast, accept):
    first, equal = add_scored(cast.question, ["It boils", "it boils."], 0.5, risk=0)
    add_mark(first, 1)
    accept(texts={"1.00": "Not boiling."})
    assert Mark.objects.get(answer=equal).comment == "Not boiling."


def test_a_rubric_is_the_reason_and_the_accepted_mark_carries_its_ticks(cast, accept):
    vapour, air = add_item(cast.question, "Vapour", "1.25"), add_item(cast.question, "Air", "0.75")
    suggest_ticks(cast.answer, 0.625, {vapour: True, air: False})
    accept()
    mark = Mark.objects.get(answer=cast.answer)
    assert (mark.points, mark.ticks.ticked, mark.ticks.unticked) == (1.25, {vapour.pk}, {air.pk})


@pytest.mark.parametrize(
    ("points", "is_ticked", "is_hidden", "is_asked"),
    [(1, False, True, True), (-1, True, False, False), (-1, False, False, True), (-0.5, True, False, True)],
)
def test_a_reason_is_asked_for_where_the_rubric_does_not_explain(
    cast, accept, points, is_ticked, is_hidden, is_asked
):
    RubricSettings.objects.create(question=cast.question, is_hidden=is_hidden)
    suggest_ticks(cast.answer, 0.5, {add_item(cast.question, "Air", points): is_ticked})
    assert ("Tell students why" in accept().text) == is_asked
    assert points_of([cast.answer]) == [None if is_asked else 1]


def test_a_spot_check_hides_the_accepted_ticks_and_gives_the_markers_own(cast, accept, client_of):
    vapour, air = add_item(cast.question, "Vapour", "1.5"), add_item(cast.question, "Air", "0.5")
    suggest_ticks(cast.answer, 0.75, {vapour: True, air: False})
    accept()
    check, client = start_check(cast.assignment), client_of(cast.assistant)
    url = reverse("mark_blind", args=[check.pk, 1])
    assert client.get(url).context["form"]["ticked"].value() == []
    client.post(url, {"shown": [vapour.pk, air.pk], "ticked": air.pk})
    mark = Mark.objects.judged().get(answer=cast.answer)
    check.refresh_from_db()
    assert (mark.points, mark.ticks.ticked, check.errors) == (Decimal("0.5"), {air.pk}, 1)


@pytest.mark.parametrize("change", ["hidden", "corrected"])
def test_an_accepted_mark_that_loses_its_reason_is_asked_about_again(cast, accept, client_of, change):
    if change == "hidden":
        suggest_ticks(cast.answer, 0, {add_item(cast.question, "Air", 2): False})
        assert "with no reason" not in accept().text
        RubricSettings.objects.create(question=cast.question, is_hidden=True)
    else:
        add_suggestions([cast.answer], 0.5, risk=0)
        assert "with no reason" not in accept(texts={"1.00": "Half right."}).text
        revise([cast.question.pk])
        decision = str(Acceptance.objects.get().decision)
        accept_again(cast.question, {cast.answer.pk: (decision, 0)}, cast.instructor.user)
    client, ids = client_of(cast.instructor), [cast.assignment.pk]
    for name in ("finish_assignment", "release"):
        assert "1 unread mark loses points with no reason" in client.get(reverse(name, args=ids)).text
    client.post(reverse("explain_accepted", args=ids), {f"reason-{cast.question.pk}-0.00": "It evaporates."})
    mark = Mark.objects.get(decision=Acceptance.objects.get().decision)
    assert (mark.points, mark.comment, mark.is_judged) == (0, "It evaporates.", False)
