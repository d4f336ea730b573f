from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse

from courses.accounts.addresses import attach_accounts
from courses.models import Course, Enrolment, User
from grading.sample import create_sample


def give_a_course(as_admin):
    as_admin("admin_new_course", title="Biology", language="en", time_zone="UTC", account="instructor")
    return Course.objects.get(title="Biology")


def test_the_printed_instructor_is_led_to_the_account_that_takes_a_first_file(db, client_of):
    instructor, _ = create_sample()
    assert "sign in as admin" in client_of(instructor).get(reverse("home")).text


def test_the_printed_instructor_gets_a_new_course_and_outlives_the_sample(as_admin, client_of):
    instructor, _ = create_sample()
    biology, sample = give_a_course(as_admin), Course.objects.get(is_sample=True)
    assert as_admin.client.get(reverse("admin_purge", args=[sample.pk])).context["accounts"] == 1
    as_admin("admin_purge", sample, confirm=str(sample))
    assert not User.objects.filter(username="student").exists()
    assert client_of(instructor).get(reverse("people", args=[biology.pk])).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_an_upgrade_frees_the_printed_instructor_and_keeps_detached_accounts_out(request, monkeypatch):
    # The way back loses ticks, so it is refused. This database has none.
    [to_ticks] = import_module("grading.migrations.0014_saved_comments_to_ticks").Migration.operations
    monkeypatch.setattr(to_ticks, "reverse_code", to_ticks.noop)
    first = [("courses", "0001_initial")]
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    try:
        old = MigrationExecutor(connection).migrate(first).apps
        sample = old.get_model("courses", "Course").objects.create(title="Sample", is_sample=True)
        users = old.get_model("courses", "User").objects
        for username in ["instructor", "student"]:
            users.create(username=username, only_course=sample)
        address = {"email": "wrong@example.org"}
        wrong = users.create(username="wrong", **address)
        old.get_model("account", "EmailAddress").objects.create(user=wrong, verified=True, **address)
        old.get_model("courses", "Enrolment").objects.create(course=sample, name="Zoé", **address)
    finally:
        MigrationExecutor(connection).migrate(latest)
    biology = give_a_course(request.getfixturevalue("as_admin"))
    assert biology.enrolments.get().user.is_sample
    assert User.objects.get(username="student").only_course.is_sample
    attach_accounts(Enrolment.objects.all())
    assert Enrolment.objects.get(name="Zoé").user is None
