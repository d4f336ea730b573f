"""What people do to get in, as the tests of accounts repeat it."""

import re

from django.contrib.auth import get_user
from django.test import Client
from django.urls import reverse

from courses.models import Enrolment
from tests.preview import Preview

NEW_PASSWORD = "purple monkey dishwasher"


def newcomer(course, name="Nadia Benali", **fields):
    return Enrolment.objects.create(course=course, name=name, **fields)


def link_in(text):
    return re.search(r"/(join|account/reset)/[\w-]+/", text)[0]


def invite(client, enrolment, way):
    return client.post(reverse("invite_person", args=[enrolment.pk]), {"way": way}, follow=True)


def hand_out(client, enrolment):
    return link_in(invite(client, enrolment, "link").text)


def slip_for(client, enrolment):
    [slip] = invite(client, enrolment, "slip").context["slips"]
    return slip


def accept(link, username="nadia"):
    """Make an account with an invitation. Returns the visitor's client."""
    client = Client()
    client.post(link, {"username": username, "password": NEW_PASSWORD, "again": NEW_PASSWORD})
    return client


def sign_in(login, password):
    client = Client()
    client.post(reverse("account_login"), {"login": login, "password": password})
    return client


def choose_password(link, password=NEW_PASSWORD):
    client = Client()
    form = client.get(link, follow=True)
    client.post(form.request["PATH_INFO"], {"password1": password, "password2": password})
    return client


def who(client):
    """The account that this client is signed in to, if any."""
    user = get_user(client)
    return user if user.is_authenticated else None


def holder(enrolment):
    return Enrolment.objects.get(pk=enrolment.pk).user


def edit(client, enrolment, **changes):
    fields = {
        name: getattr(enrolment, name) for name in ("name", "email", "student_number", "section", "role")
    }
    return client.post(
        reverse("person", args=[enrolment.course_id, enrolment.pk]), fields | changes, follow=True
    )


def preview_paste(client, course, text, **fields):
    data = {"people": text, "role": "student"} | fields
    return Preview(client, client.post(reverse("add_people", args=[course.pk]), data))


def paste(client, course, text, **fields):
    return preview_paste(client, course, text, **fields).confirm().response


def with_mail(settings):
    settings.EMAIL_HOST, settings.SITE_URL = "127.0.0.1", "https://marks.example.org"
