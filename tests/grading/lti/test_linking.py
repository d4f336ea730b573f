import pytest
from django.urls import reverse

from courses.models import Assignment, Course, Role
from grading.models import LmsActivity, LmsCourse
from tests.courses.resubmission.pages import fill
from tests.grading.lti.launching import Tab, add_activity, element
from tests.lms_links import work


@pytest.fixture
def teacher(lms, platform):
    return lms.course.enrol("Tess Two", "Instructor")


def code_of(client):
    return client.post(reverse("lti_code")).context["code"]


def test_a_double_click_makes_one_course_and_one_assignment(lms, teacher):
    tab = Tab(lms).launch(teacher)
    for label, typed in [("Create the course", {}), ("Create the assignment", {"title": "Cells"})]:
        request = fill(tab.page, label, **typed)
        first = tab.send(*request).page
        assert tab.send(*request).page.content == first.content
        assert lms.url in tab.page["Content-Security-Policy"]
        tab.page = first
    link = tab.finish_deep_link()
    assert (Course.objects.get().title, Assignment.objects.get().title) == ("Biology 101", "Cells")
    assert link.line_item.fields["resourceId"] == LmsActivity.objects.get().key
    assert not tab.user.is_authenticated
    assert tab.launch(teacher, link).route == "assignment"


def test_the_roster_waits_for_the_first_launch_and_the_pages_say_so(lms, teacher, cast, client_of):
    client = client_of(cast.instructor)
    lms.course.enrol("Ada One")
    tab = Tab(lms).launch(teacher).press("Show my courses", code=code_of(client))
    link = tab.press("Link the course").press("Use this assignment").finish_deep_link()
    work()
    release = reverse("release", args=[cast.assignment.pk])
    assert "has not read the list of people" in client.get(release).text
    assert "Open a Shortmark activity there" in client.get(reverse("lms_roster", args=[cast.course.pk])).text
    tab.launch(teacher, link)
    work()
    assert cast.course.enrolments.filter(name="Ada One").exists()
    assert "has not read the list of people" not in client.get(release).text


def test_only_a_course_that_the_teacher_has_proved_can_be_linked(lms, teacher, cast, client_of):
    teacher.email = cast.instructor.email
    tab = Tab(lms).launch(teacher)
    assert "Science" not in tab.text
    claim = {"launch": tab.secret, "step": "link", "link-chosen": cast.course.pk}
    tab.send(reverse("lti_enter"), claim)
    tab.send(reverse("lti_enter"), claim | {"step": "copy", "copy-chosen": cast.course.pk})
    assert "code is wrong" in tab.press("Show my courses", code="AAAA").text
    tab.press("Show my courses", code=code_of(client_of(cast.assistant))).send(reverse("lti_enter"), claim)
    assert not LmsCourse.objects.exists()

    code = code_of(client_of(cast.instructor))
    assert "History" not in tab.press("Show my courses", code=f" {code.lower()}").text
    link = tab.press("Link the course").press("Use this assignment").finish_deep_link()
    assert (link.title, link.line_item.fields["scoreMaximum"]) == ("Water", 2)
    assert link.content_item["window"]
    assert Tab(lms).launch(teacher, link).user == cast.instructor.user

    # The LMS's word alone does not reach the account's other courses.
    cast.other_instructor.course.enrolments.create(user=cast.instructor.user, role=Role.INSTRUCTOR, name="I")
    later = Tab(lms).launch(teacher, course=lms.add_course("Another"))
    assert "History" not in later.text
    assert "code is wrong" in later.press("Show my courses", code=code).text


def test_a_course_copied_on_both_sides_opens_the_new_assignments(lms, platform, teacher, cast):
    platform.identities.create(subject=teacher.id, user=cast.instructor.user)
    add_activity(lms, platform, cast.assignment)
    add_activity(lms, platform, cast.course.assignments.create(title="Empty"))
    water, empty = lms.copy_course(lms.course, "Next term").links
    tab = Tab(lms).launch(teacher, water).press("Copy and link")
    copy = Assignment.objects.get(course__title="Next term", title="Water")
    assert tab.page.wsgi_request.path == reverse("assignment", args=[copy.pk])
    assert copy.lms_activities.get().line_item_url == water.line_item.url

    # An activity whose assignment is not known never opens last term's.
    assert "course is a copy" in Tab(lms).launch(water.course.enrol("Ada One"), empty).text
    tab.launch(teacher, empty)
    assert "not one of the available" in tab.press("Use this assignment", chosen=cast.assignment.pk).text
    assert tab.press("Use this assignment").route == "assignment"
    assert tab.launch(teacher, empty).route == "assignment"


def test_an_activity_can_be_duplicated_or_given_another_assignment(lms, platform, teacher, cast):
    first = add_activity(lms, platform, cast.assignment)
    duplicate = lms.course.add_link("Again", maximum=10, custom=first.custom)
    for link in (first, duplicate, first):
        Tab(lms).launch(teacher, link)
    assert {each.resource_link_id for each in cast.assignment.lms_activities.all()} == {
        first.id,
        duplicate.id,
    }
    first.custom = (
        Tab(lms).launch(teacher).press("Create the assignment", title="Ice").finish_deep_link().custom
    )
    assert "Ice" in Tab(lms).launch(teacher, first).page.text
    assert cast.assignment.lms_activities.get().resource_link_id == duplicate.id
    assert Tab(lms).launch(teacher, lms.course.add_link("Menu", maximum=None)).route == "course"


def test_a_course_is_linked_again_after_a_new_installation_or_unlinking(lms, platform, teacher):
    tab = Tab(lms).launch(teacher).press("Create the course")
    link = tab.press("Create the assignment", title="Cells").finish_deep_link()
    lms.tool.deployment_id = platform.deployments.create(lms_id="second").lms_id
    assert tab.launch(teacher, link).press("Link the course").route == "assignment"

    tab.page = tab.client.get(reverse("lti_course", args=[Course.objects.get().pk]))
    assert "Cells" in tab.text
    assert "not linked" in tab.press("Unlink the course").text
    assert "Biology 101" in element(tab.launch(teacher, link).page, "[name=link-chosen]").text
    assert tab.press("Link the course").press("Use this assignment").route == "assignment"
    assert Course.objects.get().enrolments.count() == 1
