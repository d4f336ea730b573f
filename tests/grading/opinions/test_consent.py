import json

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.urls import reverse

from courses.assignments.actions.copies import copy_course
from grading.administration.courses import purge, set_archived
from grading.models import StoredOpinion
from grading.opinions.consent import destination
from shortmark import environment
from tests.cast import add_answer, add_answers, add_item, add_mark

NOTICE = "are sent to a language model (replay at 127.0.0.1)"


def test_nothing_is_sent_until_the_instructor_agrees_and_students_are_told(
    cast, chat, model_page, work, client_of
):
    def students_page():
        return client_of(cast.classmate).get(reverse("answer_assignment", args=[cast.assignment.pk])).text

    work()
    assert chat.url in model_page().text
    assert NOTICE not in students_page()
    model_page(on=destination())
    assert NOTICE in students_page()
    add_answer(cast.question, cast.classmate, "The sun dries it.")
    work()
    assert chat.asked == ["The sun dries it."]
    assert "Also send the 1 earlier answer" in model_page().text
    model_page(on=destination(), earlier="on")
    work()
    assert chat.asked == ["The sun dries it.", cast.answer.text]
    model_page(off="")
    add_answers(cast.question, ["It sinks."])
    work()
    assert len(chat.asked) == 2
    assert NOTICE not in students_page()


def test_only_the_question_references_rubric_and_answer_are_sent(cast, chat, switched_on, work):
    add_item(cast.question, "Names evaporation", 2)
    add_mark(cast.answer, 1, cast.instructor.user, comment="Private remark")
    work()
    [body] = chat.requests
    shared, own = (message["content"] for message in body["messages"])
    assert set(body) == {"model", "messages", "temperature", "max_tokens", "response_format"}
    assert json.loads(own) == {"answer": "It turns into vapour."}
    assert [json.loads(line) for line in shared.split("\n") if line.startswith("{")] == [
        {
            "question": "Why does a puddle dry up?",
            "references": [{"text": "The water evaporates into the air.", "percent": 100}],
            "rubric": {"1": {"item": "Names evaporation", "percent": 100}},
        }
    ]


@pytest.mark.parametrize("change", ["url", "model"])
def test_another_server_gets_nothing_until_the_instructor_agrees_again(
    chat, switched_on, model_page, work, score, settings, change
):
    score()
    old = destination()
    settings.CHAT_SERVER = chat.server(**{change: chat.url + "2"})
    assert "Read this page again" in model_page(on=old, earlier="on").text
    work()
    assert not chat.requests
    assert "no answers are sent" in model_page().text
    model_page(on=destination(), earlier="on")
    work()
    assert len(chat.requests) == 1


def test_a_copy_starts_off_an_archived_course_sends_nothing_and_a_purge_leaves_nothing(
    cast, chat, switched_on, work
):
    work()
    cast.course.refresh_from_db()
    assert not copy_course(cast.course, "Science", "Next", cast.instructor).language_model
    add_answers(cast.question, ["It sinks."])
    set_archived(cast.course, True)
    work()
    assert StoredOpinion.objects.count() == len(chat.asked) == 1
    purge(cast.course)
    assert not StoredOpinion.objects.exists()


def test_answers_do_not_cross_the_internet_unencrypted(monkeypatch):
    monkeypatch.setenv("SHORTMARK_LLM_MODEL", "m")
    monkeypatch.setenv("SHORTMARK_LLM_URL", "http://127.0.0.1:8080/v1")
    assert environment.chat_server().model == "m"
    monkeypatch.setenv("SHORTMARK_LLM_URL", "http://llm.example.edu/v1")
    with pytest.raises(ImproperlyConfigured, match="must start with https"):
        environment.chat_server()
