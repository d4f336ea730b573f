import pytest
from django.urls import reverse

from courses.models import Enrolment, Role
from courses.people.actions.enrolments import drop, restore
from grading.administration.personal_data import erase
from grading.lti import calls
from grading.lti.roster.joining import enrolment_for
from grading.lti.roster.members import LmsPerson, role_of
from grading.models import LmsIdentity, LmsMember, RosterSync
from tests.cast import add_answer
from tests.lms_links import link_course, link_person, sync_roster, work, work_later

MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership"


@pytest.fixture
def link(cast, lms):
    link = link_course(lms, cast.course)
    link.teacher = link_person(lms, cast.instructor, "Instructor")
    return link


@pytest.fixture
def page(cast, client_of):
    client, url = client_of(cast.instructor), reverse("lms_roster", args=[cast.course.pk])
    return lambda **fields: (client.post(url, fields, follow=True) if fields else client.get(url)).text


def place_of(person):
    return Enrolment.objects.filter(lms_member__subject=person.id).first()


def listed(cast, name, **fields):
    return Enrolment.objects.create(course=cast.course, name=name, **fields)


@pytest.mark.parametrize(
    ("roles", "role"),
    [
        (["Learner"], Role.STUDENT),
        ([f"{MEMBERSHIP}#Learner", f"{MEMBERSHIP}/Learner#Instructor"], Role.STUDENT),
        (["Instructor", "http://purl.imsglobal.org/vocab/lis/v2/person#Administrator"], Role.INSTRUCTOR),
        ([f"{MEMBERSHIP}#Instructor", f"{MEMBERSHIP}/Instructor#TeachingAssistant"], Role.ASSISTANT),
        (["urn:lti:role:ims/lis/TeachingAssistant"], Role.ASSISTANT),
        (["http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor", "Learner"], Role.STUDENT),
        ([f"{MEMBERSHIP}#Mentor", "ContentDeveloper", None], None),
        ("Instructor", None),
    ],
)
def test_roles(roles, role):
    assert role_of(roles) == role


def test_a_paged_roster_adds_joins_drops_and_restores(cast, lms, link):
    lms.page_size = 2
    known = [
        listed(cast, "A. One", email="ada.one@example.edu"),
        listed(cast, "Two, Bo", student_number="77"),
        listed(cast, "Cy Three", lms_ids={"lms_id": "c3"}),
    ]
    add_answer(cast.question, known[2], "An imported answer.")
    same = [
        lms.course.enrol("Ada One"),
        lms.course.enrol("Bo Two", sourcedid="77"),
        lms.course.enrol("Cy Three", id="c3"),
    ]
    new, unnamed = (
        lms.course.enrol("Di Four", f"{MEMBERSHIP}/Instructor#TeachingAssistant"),
        lms.course.enrol(""),
    )
    unnamed.email = None
    others = [lms.course.enrol("Ed Five", status="Inactive"), lms.course.enrol("A Parent", "Mentor")]
    work()
    assert [place_of(person) for person in same + others] == [*known, None, None]
    assert (place_of(new).role, place_of(unnamed).name) == (Role.ASSISTANT, unnamed.id)
    assert (place_of(same[0]).name, place_of(same[1]).email) == ("A. One", "bo.two@example.edu")

    lms.course.drop(same[0])
    same[1].status, new.name, unnamed.name, new.roles = "Inactive", "Di Married", "Flo Six", ["Instructor"]
    sync_roster(link)
    assert set(cast.course.enrolments.exclude(dropped_at=None)) == set(known[:2])
    assert (place_of(new).name, place_of(new).role) == ("Di Married", Role.INSTRUCTOR)
    assert place_of(unnamed).name == "Flo Six"

    same[1].status = "Active"
    sync_roster(link)
    assert not place_of(same[1]).dropped_at
    assert enrolment_for(link, LmsPerson(same[0].id, role=Role.STUDENT)).dropped_at is None
    assert cast.course.enrolments.count() == 9


def test_what_the_instructor_did_by_hand_stands(cast, lms, link):
    link_person(lms, cast.assistant, "Learner")  # as Moodle lists a non-editing teacher
    sam, cleo = link_person(lms, cast.student), link_person(lms, cast.classmate)
    work()
    drop(cast.student)
    lms.course.drop(cleo)
    sync_roster(link)
    restore(cast.classmate)
    sync_roster(link)
    assert enrolment_for(link, LmsPerson(sam.id, role=Role.STUDENT)).dropped_at
    assert not place_of(cleo).dropped_at
    assert Enrolment.objects.get(pk=cast.assistant.pk).role == Role.ASSISTANT
    assert enrolment_for(link, LmsPerson(link.teacher.id, role=Role.STUDENT)).is_instructor


@pytest.mark.parametrize("victim", ["account", "work", "staff", "number", "name", "rivals", "matched"])
def test_nothing_that_a_student_can_type_leads_to_anothers_place(cast, lms, link, victim):
    target = listed(cast, "Vera Real", email="vera@example.edu", student_number="5")
    claim = {"name": "Vera Real", "email": "vera@example.edu", "sourcedid": "5"}
    if victim == "account":
        Enrolment.objects.filter(pk=target.pk).update(user=cast.other_student.user)
    elif victim == "work":
        add_answer(cast.question, target, "Mine.")
    elif victim == "staff":
        Enrolment.objects.filter(pk=target.pk).update(role=Role.INSTRUCTOR)
    elif victim == "number":
        claim |= {"name": "Mal Other", "email": None}
    elif victim == "name":
        claim |= {"email": None, "sourcedid": ""}
    elif victim == "rivals":
        lms.course.enrol(**claim)
    else:
        link_person(lms, target)
    person, before = lms.course.enrol(**claim), Enrolment.objects.count()
    work()
    launch = LmsPerson(person.id, claim["name"], claim["email"] or "", claim["sourcedid"], Role.STUDENT)
    assert (place_of(person), enrolment_for(link, launch), Enrolment.objects.count()) == (None, None, before)


def test_the_instructor_says_who_people_are(cast, lms, link, page):
    people = [lms.course.enrol("Sam", email=cast.student.email) for _ in range(2)]
    work()
    first, second = (f"member-{LmsMember.objects.get(subject=each.id).pk}" for each in people)
    assert "Two people cannot both be Sam" in page(
        step="settle", **{first: cast.student.pk, second: cast.student.pk}
    )
    page(step="settle", **{first: cast.other_student.pk, second: "nonsense"})
    assert [place_of(each) for each in people] == [None, None]
    page(step="settle", **{first: cast.student.pk, second: "new"})
    sync_roster(link)
    assert place_of(people[0]) == cast.student
    assert (place_of(people[1]).email, place_of(people[1]).user) == ("", None)


def test_an_account_that_has_launched_before_is_joined(cast, lms, link):
    person = lms.course.enrol("Samuel Other")
    LmsIdentity.objects.create(platform=link.platform, subject=person.id, user=cast.student.user)
    work()
    assert place_of(person) == cast.student


def test_erasing_someone_takes_the_questions_that_may_name_them(cast, lms, link):
    lms.course.enrol("Sam", email=cast.student.email)
    work()
    erase(cast.admin, cast.student.user)
    assert not LmsMember.objects.filter(email=cast.student.email).exists()


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (lambda lms: lms.refuse("roster", 503, after=1), "status 503"),
        (lambda lms: lms.refuse("roster", 200, after=1, body="{}"), "could not be read"),
        (lambda lms: lms.refuse("roster", 200, body='{"members": []}'), "lists no one"),
        (lambda lms: lms.hang("roster", after=1), "did not answer in time"),
    ],
)
def test_a_failed_or_partial_fetch_changes_nothing(cast, lms, link, page, monkeypatch, fault, reason):
    sam = link_person(lms, cast.student)
    work()
    monkeypatch.setattr(calls, "TIMEOUT", 1)
    lms.page_size, new = 1, lms.course.enrol("Ada One")
    lms.course.drop(sam)
    fault(lms)
    sync_roster(link)
    assert reason in page()
    assert (place_of(sam).dropped_at, place_of(new)) == (None, None)
    lms.recover()
    monkeypatch.undo()
    work_later()
    assert place_of(sam).dropped_at and place_of(new) and not RosterSync.objects.get().failure


def test_someone_skipped_once_by_paging_is_not_dropped(cast, lms, link):
    sam = link_person(lms, cast.student)
    work()
    only_teacher = f'{{"members": [{{"user_id": "{link.teacher.id}", "roles": ["Instructor"]}}]}}'
    lms.refuse("roster", 200, times=1, body=only_teacher)
    sync_roster(link)
    assert not place_of(sam).dropped_at


def test_the_last_instructor_the_unlisted_and_a_whole_class_stay(cast, lms, link, page):
    admin = enrolment_for(link, LmsPerson("site admin", "Ada", role=Role.ASSISTANT))
    students = [lms.course.enrol(f"Pupil {number}") for number in range(8)]
    work()
    lms.course.drop(link.teacher)
    sync_roster(link)
    lms.course.people = students[:1]
    sync_roster(link)
    assert not Enrolment.objects.exclude(dropped_at=None).exists()
    assert "No longer in the LMS course (8)" in page()
    page(step="drop")
    assert set(Enrolment.objects.exclude(dropped_at=None)) == {place_of(each) for each in students[1:]}
    assert admin in cast.course.enrolments.active()
