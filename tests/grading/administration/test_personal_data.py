import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import models
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from courses.accounts.addresses import set_address
from courses.answering.forms import page_token
from courses.models import Draft, Enrolment, LateText, Reference, User
from grading.marks.writer import record_verdicts
from grading.models import (
    Mark,
    MarkChange,
    Regrade,
    RubricSettings,
    ScoringRequest,
    StoredFeatures,
    StoredOpinion,
    Suggestion,
    Upload,
    UploadFile,
    Verdict,
)
from tests.cast import add_answer, add_item, add_mark, add_ticked_mark, add_user
from tests.people import newcomer

TRACES = ["answer", "draft", "late text", "first comment", "comment", "regrade", "reference", "opinion"]


@pytest.fixture(params=["account", "enrolment"])
def quentin(request, cast):
    """Someone with an account or without, whose every trace holds the word "quentin"."""
    place = newcomer(cast.course, "Quentin", email="quentin@example.org")
    if request.param == "account":
        set_address(add_user("quentin"), place.email)
    answer, now = add_answer(cast.question, place, "quentin's answer"), timezone.now()
    work = {"submission": answer.submission, "question": cast.question}
    Draft.objects.create(**work, text="quentin's draft", saved_at=now)
    LateText.objects.create(**work, text="quentin's late text", arrived_at=now)
    add_mark(answer, 1, cast.instructor.user, comment="quentin's first comment")
    add_mark(answer, 2, cast.instructor.user, comment="quentin's comment")
    Regrade.objects.create(answer=answer, reason="quentin's regrade", points_before=2)
    Reference.objects.create(question=cast.question, text="quentin's reference", source=answer)
    Suggestion.objects.create(answer=answer, revision=1, key="quentin's key", method="sts", credit=0.5)
    StoredOpinion.objects.create(answer=answer, credit=1, reason="quentin's opinion")
    StoredFeatures.objects.create(question=cast.question, digest="quentin's digest", data=b"vector")
    upload = Upload.objects.create(course=cast.course, user=cast.instructor.user, name="quentin.csv")
    UploadFile.objects.create(upload=upload, data=b"name\nquentin")
    return request.param, User.objects.filter(username="quentin").first() or place


def whole_database():
    return str([list(model._base_manager.values()) for model in apps.get_models()]).lower()


def test_the_export_holds_all_their_work_and_no_one_elses(as_admin, quentin):
    kind, person = quentin
    file = as_admin.client.get(reverse(f"admin_export_{kind}", args=[person.pk]))
    [enrolment] = file.json()["enrolments"]
    assert enrolment["submission"][0]["answer"][0]["suggestion"][0]["credit"] == 0.5
    assert [trace for trace in TRACES if f"quentin's {trace}" not in file.text] == []
    assert "Why does a puddle dry up?" in file.text
    assert [secret for secret in ["vapour", "Sam", "md5$", "evaporates"] if secret in file.text] == []


def test_erasing_leaves_no_trace_and_spares_the_others(cast, as_admin, quentin):
    kind, person = quentin
    add_mark(cast.answer, 2, cast.instructor.user)
    ScoringRequest.objects.all().delete()
    as_admin(f"admin_erase_{kind}", person, confirm="someone else")
    assert "quentin" in whole_database()
    as_admin(f"admin_erase_{kind}", person, confirm="Quentin")
    assert "quentin" not in whole_database()
    assert Mark.objects.get().answer == cast.answer
    cast.question.refresh_from_db()
    assert (cast.question.references.count(), cast.question.revision) == (1, 2)
    assert ScoringRequest.objects.filter(question=cast.question).exists()


def test_every_table_goes_with_its_person_or_is_known_to_hold_nothing_of_theirs():
    """A new table fails this until someone has decided which it is."""

    def cascades(model):
        keys = [field for field in model._meta.concrete_fields if field.is_relation]
        owners = [key.related_model for key in keys if key.remote_field.on_delete is models.CASCADE]
        return model in (User, Enrolment) or any(map(cascades, owners))

    erased_by_name = {"Session", "StoredFeatures", "QuestionScoring"}
    of_a_course = {
        "Course",
        "Assignment",
        "Question",
        "Figure",
        "RubricItem",
        "RubricGroup",
        "RubricSettings",
        "RubricChange",
        "TickSet",
        "Tick",
        "SpotCheck",
        "Acceptance",
        "MarkingTarget",
        "UnreadReason",
        "OpinionProgress",
        "RubricDraft",
        "ChatUsage",
        "ChatState",
        "LmsCourse",
        "LmsActivity",
        "Platform",
        "Deployment",
        "ToolKey",
        "CopyingReport",
        "Replay",
        "Category",
        "GradeSync",
        "MarksStamp",
        "ResultsWatch",
        "RosterSync",
        "EarlierCourse",
        "EarlierQuestion",
    }
    of_the_site = {"ScoringRequest", "Worker", "SocialApp", "Group", "Permission", "ContentType"}
    others = {model.__name__ for model in apps.get_models() if not cascades(model)}
    assert others == erased_by_name | of_a_course | of_the_site


def test_erasing_reaches_sessions_and_the_answers_that_wait_in_them(cast, as_admin, client_of):
    client_of(cast.student)
    form = {"page": page_token(cast.student.user, "ab"), "text-1": "sent while signed out", "base-1": 0}
    Client().post(reverse("answer_assignment", args=[cast.assignment.pk]), form)
    assert Session.objects.count() == 3
    as_admin("admin_erase_account", cast.student.user, confirm="Sam")
    assert Session.objects.get().pk == as_admin.client.session.session_key


def test_an_erased_markers_marks_and_history_stay(cast, as_admin):
    add_mark(cast.answer, 2, cast.assistant.user)
    file = as_admin.client.get(reverse("admin_export_account", args=[cast.assistant.user_id]))
    assert file.json()["decisions_as_staff"]["mark: marker"] == 1
    as_admin("admin_erase_account", cast.assistant.user, confirm="Tariq")
    assert "tariq" not in whole_database()
    for model in [Mark, MarkChange]:
        assert model.objects.values_list("points", "marker").get() == (2, None)


def test_a_courses_last_instructor_is_not_erased(cast, as_admin):
    assert (
        "without an instructor" in as_admin("admin_erase_account", cast.instructor.user, confirm="Ines").text
    )
    assert Enrolment.objects.get(pk=cast.instructor.pk).user


def test_other_records_that_may_be_the_same_person_are_pointed_out(cast, as_admin):
    other = newcomer(cast.other_instructor.course, "Samuel", email="sam@example.org")
    page = as_admin.client.get(reverse("admin_erase_account", args=[cast.student.user_id]))
    assert list(page.context["namesakes"]) == [other]


@pytest.mark.parametrize("is_hidden", [False, True])
def test_the_export_says_what_was_ticked_and_keeps_a_hidden_rubric_hidden(cast, as_admin, is_hidden):
    item = add_item(cast.question, "Names the heat", 1)
    RubricSettings.objects.create(question=cast.question, is_hidden=is_hidden)
    mark = add_ticked_mark(cast.answer, [item])
    record_verdicts(item, {cast.answer.pk: True}, cast.instructor.user)
    file = as_admin.client.get(reverse("admin_export_account", args=[cast.student.user_id]))
    data = file.json()
    assert data["tick_sets"] == [{"tick_set_id": mark.tick_set_id, "item_id": item.pk, "is_ticked": True}]
    assert data["enrolments"][0]["submission"][0]["answer"][0]["verdict"][0]["item_id"] == item.pk
    assert ("Names the heat" in file.text) != is_hidden
    as_admin("admin_erase_account", cast.student.user, confirm="Sam")
    assert not Verdict.objects.exists()
