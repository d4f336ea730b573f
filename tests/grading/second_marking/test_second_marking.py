import re
from decimal import Decimal

import pytest
from django.urls import reverse
from django.utils import timezone

from courses.models import Answer, Assignment, Course, Enrolment, Question, Role
from grading.administration.courses import purge
from grading.administration.personal_data import erase, export
from grading.marks.rescaling import rescale_marks
from grading.models import Mark, MarkChange, ScoringRequest, SecondMark
from tests.cast import add_answers, add_item, add_mark, add_ticked_mark, enrol
from tests.courses.resubmission.pages import open_page
from tests.grading.evidence.test_evidence import sheets_in
from tests.grading.marks.pages import edit_item, row_of
from tests.grading.marks.pages import send as send_form
from tests.grading.results.rows import add_scored


@pytest.fixture
def uma(cast):
    return enrol(cast.course, "uma", Role.ASSISTANT)


@pytest.fixture
def send(cast, ines):
    def send(marker, **fields):
        data = {"marker": marker.pk, "percent": 100, "tolerance": 20} | fields
        return ines.client.post(reverse("second_marking", args=[cast.assignment.pk]), data, follow=True).text

    return send


@pytest.fixture
def give(uma, client_of):
    client = client_of(uma)
    return lambda answer, **data: (
        client.post(reverse("second_mark", args=[answer.pk]), data, follow=True).text
    )


@pytest.fixture
def differing(cast, uma, send, give):
    item = add_item(cast.question, "Names evaporation.", 2)
    add_ticked_mark(cast.answer, [], marker=cast.assistant.user, comment="Name it.")
    send(uma)
    give(cast.answer, shown=item.pk, ticked=item.pk, comment="Vapour will do.")
    return item


def decide(client, answer, seen=None, **data):
    url = reverse("decide_difference", args=[answer.pk])
    return client.post(url, {"seen": seen or client.get(url).context["seen"]} | data, follow=True).text


def marked(cast, person, texts, points=1):
    answers = add_answers(cast.question, texts)
    for answer in answers:
        add_mark(answer, points, person.user)
    return answers


def sent_ids():
    return set(SecondMark.objects.values_list("pk", flat=True))


def test_a_sample_a_share_or_everything_is_sent_but_never_to_who_marked_it(cast, uma, send):
    tariqs, own = marked(cast, cast.assistant, "abcdefgh"), marked(cast, uma, "ij")
    [ineses] = marked(cast, cast.instructor, "k")
    add_mark(own[0], 2, cast.assistant.user)
    add_mark(cast.answer, 2, cast.instructor.user, kind="bulk")
    assert "must be another person" in send(uma, first_marker=uma.pk)
    send(uma, first_marker=cast.assistant.pk, percent=25)
    assert len(sent_ids()) == 2
    send(uma, first_marker=cast.assistant.pk)
    assert sent_ids() == {one.pk for one in tariqs}
    assert "2 answers were left out" in send(uma)
    assert sent_ids() == {one.pk for one in [*tariqs, ineses]}
    assert "There is no answer to send" in send(uma)


def test_no_one_is_sent_the_equal_of_an_answer_they_practised_on(cast, ines, uma, send, client_of, score):
    practised, _equal, other = marked(cast, cast.instructor, ["It dries.", "it dries", "It sinks."])
    score()
    ines.client.post(reverse("pick_calibration", args=[cast.assignment.pk]), {"answer": practised.pk})
    client_of(uma).post(reverse("calibration_answer", args=[practised.pk]), {"points": "2"})
    assert "2 answers were left out" in send(uma)
    assert sent_ids() == {other.pk}


@pytest.mark.parametrize(("points", "differs"), [("1.4", False), ("0.6", False), ("1.41", True), ("0", True)])
def test_only_a_difference_over_the_tolerance_goes_to_the_instructor(
    cast, ines, uma, send, give, points, differs
):
    [answer] = marked(cast, cast.assistant, "a")
    send(uma)
    ScoringRequest.objects.all().delete()
    give(answer, points=points)
    release = ines.client.get(reverse("release", args=[cast.assignment.pk])).text
    assert ("1 difference between two markers is not decided" in release) == differs
    assert (Mark.objects.get().points, MarkChange.objects.count(), ScoringRequest.objects.count()) == (
        1,
        1,
        0,
    )


@pytest.mark.parametrize(
    ("choice", "points", "comment"),
    [("keep", 0, "Name it."), ("second", 2, "Vapour will do."), ("own", 1, "Half.")],
)
def test_the_instructor_decides_and_both_assessments_stay(cast, ines, differing, choice, points, comment):
    decide(ines.client, cast.answer, choice=choice, points="1", comment="Half.")
    mark, second = Mark.objects.get(), SecondMark.objects.get()
    assert (mark.points, mark.comment, second.final.points) == (points, comment, points)
    assert (second.first.points, second.points, second.ticks.ticked) == (0, 2, {differing.pk})
    assert (second.decided_by, SecondMark.objects.undecided().count()) == (cast.instructor.user, 0)


def test_a_decision_does_not_replace_a_mark_that_the_instructor_did_not_see(cast, ines, differing):
    seen = ines.client.get(reverse("decide_difference", args=[cast.answer.pk])).context["seen"]
    add_mark(cast.answer, 0.5, cast.assistant.user)
    page = decide(ines.client, cast.answer, seen, choice="second")
    assert "A mark changed" in page and "Present mark" in page
    assert (Mark.objects.get().points, SecondMark.objects.undecided().count()) == (Decimal("0.5"), 1)


def test_answers_with_the_same_text_are_marked_and_decided_together(cast, ines, uma, send, give):
    first, _, other = marked(cast, cast.assistant, ["polish", "polish", "Polish"])
    send(uma)
    give(first, points="2")
    assert [one.pk for one in SecondMark.objects.waiting()] == [other.pk]
    assert "no longer waits" in give(first, points="0")
    decide(ines.client, first, choice="second")
    assert list(Mark.objects.order_by("pk").values_list("points", flat=True)) == [2, 2, 1]


def test_no_one_else_can_give_the_second_mark(cast, tariq, uma, send):
    [answer] = marked(cast, cast.assistant, "a")
    send(uma)
    tariq.client.post(reverse("second_mark", args=[answer.pk]), {"points": "1"})
    assert not SecondMark.objects.given().exists()


def test_both_assessments_outlast_new_points_a_retired_item_a_revision_and_erased_markers(
    cast, ines, uma, differing
):
    Question.objects.update(points=10)
    rescale_marks(Question.objects.get(), Decimal(2), "scale", cast.instructor.user)
    cast.question.rubric_items.update(is_retired=True)
    decide(ines.client, cast.answer, choice="second")
    assert Mark.objects.get().points == 10
    Answer.objects.update(is_current=False)
    assert export(uma.user)["decisions_as_staff"] == {"second mark: marker": 1}
    erase(cast.admin, uma.user)
    erase(cast.admin, cast.assistant.user)
    page = ines.client.get(reverse("decide_difference", args=[cast.answer.pk])).text
    for kept in ("0 / 2", "2 / 2", "10 / 10", "Name it.", "Vapour will do.", "Names evaporation."):
        assert kept in page
    assert "Uma" not in page and "Tariq" not in page


def test_a_second_mark_is_exported_and_erased_with_its_student(cast, differing):
    data = export(cast.student.user)
    [second] = data["enrolments"][0]["submission"][0]["answer"][0]["second mark"]
    assert second["comment"] == "Vapour will do."
    assert second["tick_set_id"] in [row["tick_set_id"] for row in data["tick_sets"]]
    erase(cast.admin, cast.student.user)
    assert not SecondMark.objects.exists()


def test_a_course_with_second_marks_can_be_purged(cast, ines, differing):
    decide(ines.client, cast.answer, choice="second")
    Course.objects.update(archived_at=timezone.now())
    purge(cast.course)
    assert not SecondMark.objects.exists()


def test_work_that_is_taken_back_or_whose_marker_left_can_be_sent_again(cast, ines, uma, send, give):
    done, _ = marked(cast, cast.assistant, "ab")
    send(uma)
    give(done, points="1")
    Enrolment.objects.filter(pk=uma.pk).update(dropped_at=timezone.now())
    assert "1 answer waits for its second mark" in send(cast.instructor)
    ines.client.post(reverse("take_back_second_marks", args=[cast.assignment.pk, cast.instructor.user_id]))
    assert sent_ids() == {done.pk}


def test_compare_sets_marker_against_marker_beside_the_scorer(cast, ines, uma, send, give):
    answers = add_scored(cast.question, ["a", "b", "c", "d"], 1.0)
    for answer, first in zip(answers, [2, 2, 1, 0], strict=True):
        add_mark(answer, first, cast.assistant.user)
    send(uma)
    for answer, second in zip(answers, "2112", strict=True):
        give(answer, points=second)
    add_mark(answers[3], 2, cast.instructor.user)  # the first mark is compared, not this
    page = ines.client.get(reverse("compare_assignment", args=[cast.assignment.pk])).text
    section = page.partition('id="marker-pairs"')[2].partition("</section>")[0]
    assert re.findall(r"(\d+)%", section) == ["50", "38", "50", "38", "50", "25"]


def test_all_answers_filters_by_marker(cast, ines, uma):
    marked(cast, cast.assistant, ["By the first"])
    marked(cast, uma, ["By the other"])
    page = ines.client.get(reverse("answers", args=[cast.question.pk]), {"marker": uma.user_id}).text
    assert "By the other" in page and "By the first" not in page and "vapour" not in page


def test_an_assistants_later_change_goes_to_the_instructor_if_it_is_over_the_tolerance(
    cast, ines, uma, send, give
):
    def status():
        download = ines.client.get(reverse("export_evidence", args=[cast.assignment.pk]))
        [row] = sheets_in(download.getvalue())["second_marks"]
        page = ines.client.get(reverse("second_marking", args=[cast.assignment.pk])).text
        assert ("Over the tolerance" in page) == (row["status"] == "Over the tolerance")
        return row["status"]

    [answer] = marked(cast, cast.assistant, "a")
    send(uma)
    give(answer, points="1")
    for points, person, expected in (
        ("0.6", cast.assistant, "Within the tolerance"),
        (2, cast.instructor, "Within the tolerance"),
        ("0.59", cast.assistant, "Over the tolerance"),
    ):
        add_mark(answer, points, person.user)
        assert status() == expected
    decide(ines.client, answer, choice="keep")
    add_mark(answer, "0.59", cast.assistant.user, comment="Only a comment.")
    assert status() == "Decided"
    add_mark(answer, 0, cast.assistant.user)
    assert status() == "Over the tolerance"


def test_a_second_mark_that_is_used_after_a_rubric_edit_follows_it(cast, ines, differing):
    edit_item(ines, differing, points="1.5")
    assert "now gives 1.5 / 2" in ines.client.get(reverse("decide_difference", args=[cast.answer.pk])).text
    decide(ines.client, cast.answer, choice="second")
    assert (Mark.objects.get().points, SecondMark.objects.get().points) == (Decimal("1.5"), 2)


def test_a_rubric_edit_makes_no_difference_and_shows_no_mark_to_its_second_marker(
    cast, ines, uma, send, give
):
    item = add_item(cast.question, "Names evaporation.", 2)
    add_ticked_mark(cast.answer, [item], marker=cast.assistant.user)
    send(uma)
    give(cast.answer, shown=item.pk, ticked=item.pk)
    add_ticked_mark(add_answers(cast.question, "a")[0], [item], "-0.75", marker=cast.assistant.user)
    send(cast.instructor)
    page = open_page(ines.client, "rubric", cast.question)
    page = send_form(ines.client, page, "Save", **row_of(item, points="1"))
    assert page.context["preview"]["moves"] == [((2, 1), 1)] and "not counted here" in page.text
    assert "marks were updated" not in send_form(ines.client, page, "Save and update the marks").text
    assert sorted(Mark.objects.values_list("points", flat=True)) == [Decimal("0.25"), 1]
    assert not SecondMark.objects.undecided().exists()


def test_the_home_page_leads_to_second_marks_and_differences(cast, ines, tariq, uma, send, give, client_of):
    def home(client):
        return client.get(reverse("home")).text

    add_mark(cast.answer, 0, cast.assistant.user)
    Assignment.objects.update(released_at=timezone.now())
    send(uma)
    page = home(client_of(uma))
    assert "Give second marks" in page and "Nothing is waiting" not in page
    give(cast.answer, points="2")
    assert "1 difference between two markers" in home(ines.client)
    assert "Nothing is waiting" in home(tariq.client) and "Nothing is waiting" in home(client_of(uma))


def test_the_instructor_hears_of_work_that_a_dropped_marker_left(cast, ines, uma, send):
    marked(cast, cast.assistant, "ab")
    send(uma)
    ines.client.post(reverse("drop_person", args=[uma.pk]))
    urls = [reverse(name, args=[cast.assignment.pk]) for name in ("release", "second_marking")]
    urls.append(reverse("home"))
    assert all("2 answers were sent to a second marker" in ines.client.get(url).text for url in urls)
    ines.client.post(reverse("take_back_second_marks", args=[cast.assignment.pk, uma.user.pk]))
    assert not any("who has left" in ines.client.get(url).text for url in urls)
