"""Script-like text, in every field that a user can fill, stays text on every page."""

import pytest
from django.apps import apps
from django.db import models
from django.test import Client

from tests.cast import add_mark
from tests.routes import ROUTES, url_of, visitor

SCRIPT = "\"'><script>alert(1)</script><img src=x onerror=alert(1)>[a](javascript:alert(1))"
NOT_TYPED = {"password", "language", "time_zone", "method", "seen_method", "flags", "key", "token_hash"}
NOT_TYPED |= {"ticks", "unaided_ticks"}  # numbers, which only a worker writes


def fill_every_field():
    for model in [*apps.get_app_config("courses").get_models(), *apps.get_app_config("grading").get_models()]:
        fields = [
            field
            for field in model._meta.concrete_fields
            if isinstance(field, models.CharField | models.TextField)
            and not (field.choices or field.unique or field.name in NOT_TYPED)
            and (field.max_length or 100) >= 100
        ]
        for pk in model.objects.values_list("pk", flat=True) if fields else ():
            model.objects.filter(pk=pk).update(**{field.name: f"{SCRIPT}{pk}" for field in fields})


@pytest.mark.parametrize("name", [name for name, route in ROUTES.items() if not route.post_only])
def test_users_text_stays_text(name, cast, client_of):
    url, person = url_of(name, cast), visitor(name, cast)
    add_mark(cast.answer, 1, cast.assistant.user)
    fill_every_field()
    client = client_of(person) if person else Client()
    reply = client.get(url, {"q": SCRIPT, "next": SCRIPT, "page": SCRIPT}, follow=True)
    if "html" in reply["Content-Type"]:
        for markup in ("<script>", "<img src=x", 'href="javascript:', " style=", "<style"):
            assert markup not in reply.text
    else:
        assert reply["X-Content-Type-Options"] == "nosniff"
    assert "unsafe" not in reply["Content-Security-Policy"]


def test_the_planted_text_does_reach_the_pages(cast, client_of):
    fill_every_field()
    assert "&lt;script&gt;" in client_of(cast.instructor).get(url_of("answer", cast)).text
