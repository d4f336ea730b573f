import logging

import pytest
from django.db import OperationalError
from django.test import Client

from shortmark.celery import app
from shortmark.logs import DiscreetFormatter
from tests.routes import url_of

PRIVATE = "hush-hush"


def fail(*args, **options):
    try:
        raise KeyError(PRIVATE)
    except KeyError as error:
        raise ValueError(PRIVATE) from error


@pytest.fixture
def log(caplog):
    caplog.handler.setFormatter(DiscreetFormatter())
    return caplog


@pytest.mark.parametrize("name", ["invitation", "account_reset_password_from_key"])
def test_a_page_that_fails_is_logged_without_its_link_or_the_errors_text(cast, log, monkeypatch, name):
    url = url_of(name, cast)
    monkeypatch.setattr("django.core.handlers.base.BaseHandler.make_view_atomic", lambda *args: fail)
    assert Client(raise_request_exception=False).get(url).status_code == 500
    assert "ValueError" in log.text and "KeyError" in log.text and "in fail" in log.text
    assert PRIVATE not in log.text and url.split("/")[-2] not in log.text


def test_a_task_that_fails_is_logged_without_the_errors_text(log):
    app.task(fail, name="failing", shared=False).apply()
    assert "Task failing failed" in log.text and PRIVATE not in log.text


def test_a_query_string_is_left_out_and_a_lost_database_is_explained(log):
    error = OperationalError("Connection refused")
    logging.getLogger("gunicorn.error").error("Error handling GET /answers/?q=%s", PRIVATE, exc_info=error)
    assert "/answers/" in log.text and "Connection refused" in log.text and PRIVATE not in log.text
