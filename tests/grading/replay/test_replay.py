"""From an empty home page to how much reading would have been saved."""

import csv
import io
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from courses.models import Course, Reference
from grading.models import Mark, MarkKind, Replay
from grading.replay import choosing, playing
from tests.cast import add_answers, add_mark
from tests.preview import Preview

RIGHT = [f"The water evaporates {how} the {air}." for how in ("into", "to") for air in ("air", "sky", "wind")]
WRONG = [f"The {who} drinks it." for who in ("cat", "dog", "bird", "fox")]
WHEN = ["", "Slowly. ", "In summer. ", "I think so. ", "After the rain. ", "By noon. "]
MARKED = [(when + text, 2 if text in RIGHT else 0) for when in WHEN for text in RIGHT + WRONG]


def spreadsheet(marked):
    file = io.StringIO()
    csv.writer(file).writerows(
        [("question", "reference", "answer", "score", "max_score")]
        + [("Why does a puddle dry up?", "It evaporates into the air.", *each, 2) for each in marked]
    )
    return SimpleUploadedFile("Water.csv", file.getvalue().encode())


def imported(client, marked):
    reply = client.post(reverse("first_file"), {"file": spreadsheet(marked), "language": "en"})
    return Preview(client, reply).confirm()


def play_all():
    while replay := Replay.unattended().first():
        playing.play(replay.pk)
    return Replay.objects.last()


def test_a_new_admin_sees_the_saving_and_no_mark_changes(cast, client_of, models):
    client = client_of(cast.admin)
    assert reverse("first_file") in client.get("/").text
    page = imported(client, [*MARKED, ("", "")])
    assert "Working out how much reading" in page.text
    marks = list(Mark.objects.values())
    replay = play_all()
    assert replay.answers == replay.available == 61
    assert 20 <= replay.read < 45 and replay.read + replay.copied + replay.accepted == 60 and replay.off <= 3
    polled = client.get(page.url + "?saving", headers={"HX-Request": "true"}).text
    assert f"You would have read {replay.read} of 61 answers." in polled and "hx-get" not in polled
    assert list(Mark.objects.values()) == marks
    assert reverse("first_file") not in client.get("/").text


def test_marks_given_at_random_cannot_be_foreseen(cast, client_of, models):
    """A mark that helped to suggest itself would seem to save reading with nothing off."""
    random = Random(1)
    imported(client_of(cast.admin), [(text, random.choice([0, 1, 2])) for text, _ in MARKED])
    replay = play_all()
    assert replay.read > 50 and replay.off >= replay.accepted / 3


def test_a_large_class_is_sampled_and_the_page_says_so(cast, client_of, models, monkeypatch):
    monkeypatch.setattr(choosing, "MOST_ANSWERS", 30)
    client = client_of(cast.admin)
    imported(client, MARKED)
    page = client.get(reverse("reading_saved", args=[play_all().assignment_id])).text
    assert "of 30 answers" in page and "There are 60 answers in all" in page


def test_a_failure_is_reported_and_can_be_tried_again(cast, client_of, models, monkeypatch):
    client = client_of(cast.admin)
    imported(client, MARKED[:25])
    with monkeypatch.context() as patch:
        patch.setattr(playing, "choose_answers", lambda assignment: 1 / 0)
        url = reverse("reading_saved", args=[play_all().assignment_id])
    assert "could not be worked out" in client.get(url).text
    client.post(url)
    assert play_all().answers == 25


def test_only_questions_that_people_marked_count_and_no_answer_that_became_a_reference(cast):
    answers = [cast.answer, *add_answers(cast.question, [text for text, _ in MARKED[:29]])]
    for number, answer in enumerate(answers):
        add_mark(answer, 2, kind=MarkKind.TYPED if number < 25 else MarkKind.BULK)
    assert choosing.judged_questions(cast.assignment) == []
    Mark.objects.update(kind=MarkKind.TYPED)
    Reference.objects.create(question=cast.question, text=cast.answer.text, source=cast.answer)
    chosen = choosing.choose_answers(cast.assignment).by_question[cast.question.pk]
    assert {row.answer_id for row in chosen} == {each.pk for each in answers[1:]}


def test_a_file_that_cannot_be_read_leaves_no_course(cast, client_of):
    file = SimpleUploadedFile("Water.xlsx", b"PK\x03\x04broken")
    page = client_of(cast.admin).post(reverse("first_file"), {"file": file, "language": "en"})
    assert page.context["form"].errors["file"] and Course.objects.count() == 2


@pytest.mark.parametrize("route", ["first_file", "admin_new_course"])
def test_a_new_course_starts_in_the_interfaces_language(cast, client_of, route):
    page = client_of(cast.admin).get(reverse(route), headers={"accept-language": "fr-CA"})
    assert '<option value="fr" selected>' in page.text
