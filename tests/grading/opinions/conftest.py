import pytest
from django.urls import reverse

from grading.opinions.consent import destination
from grading.opinions.work import ask_once
from tests.chat_server import LoopbackChat

KEY = "sk-very-secret"


@pytest.fixture
def chat(settings):
    with LoopbackChat(key=KEY) as chat:
        settings.CHAT_SERVER = chat.server(concurrency=1)
        yield chat


@pytest.fixture
def model_page(cast, client_of):
    """model_page() opens the course's page for the model, and model_page(off="") presses a button there."""
    client, url = client_of(cast.instructor), reverse("language_model", args=[cast.course.pk])
    return lambda **data: client.post(url, data, follow=True) if data else client.get(url)


@pytest.fixture
def switched_on(chat, model_page):
    model_page(on=destination(), earlier="on")


@pytest.fixture
def work(score):
    """All that the workers would do now."""

    def until_idle():
        score()
        while ask_once():
            score()

    return until_idle
