"""The review pages on what the real pipeline stores."""

import re

from django.urls import reverse

from courses.assignments.actions.revisions import revise
from grading.models import StoredFeatures
from tests.cast import add_answers, add_mark
from tests.grading.review.marker import points_of


def test_similar_marked_answers_are_shown(question, ines, score):
    answer, marked = add_answers(question, ["The water evaporates.", "The water has evaporated."])
    question.references.update(text="The water evaporates because the sun heats it.")
    add_mark(marked, 1)
    score()
    ines.open(answer)
    assert marked.text in ines.text


def test_correcting_a_reference_lists_the_marks_accepted_under_the_wrong_one(question, ines, score):
    right, wrong = "The water evaporates into the air.", "Birds drink all of it."
    question.references.update(text=wrong)
    answers = add_answers(question, [right, wrong])
    score()
    ines.open().accept().accept()
    before = points_of(*answers)
    assert before[0] < before[1] == 2
    question.references.update(text=right)
    revise([question.pk])
    url = reverse("accept_again", args=[question.pk])
    assert url in ines.open().text
    assert "hx-get" in ines.client.get(url).text
    score()
    assert points_of(*answers) == before
    ines.post(
        "accept_again", question, changes=re.findall(r'"changes" value="(.*?)"', ines.client.get(url).text)
    )
    after = points_of(*answers)
    assert after[1] < after[0] == 2


def test_a_trial_answer_is_scored_by_a_worker(question, ines, score):
    assert "Scoring…" in ines.post("try_question", question, text="the water evaporates into the air").text
    ines.post("try_question", question, text="The water does not evaporate into the air.")
    score()
    text = ines.client.get(reverse("try_question", args=[question.pk])).text
    assert "<strong>2</strong> / 2" in text
    assert "hx-get" not in text
    assert not question.answers.exists()


def test_an_answer_opens_while_its_features_are_those_of_an_older_version(question, ines, score, monkeypatch):
    [answer] = add_answers(question, ["The water evaporates."])
    score()
    StoredFeatures.objects.update(data=b"an older format")
    monkeypatch.setattr("grading.scoring.adaptive.FEATURES_VERSION", 1000)
    assert "Accept" in ines.open(answer).text
