"""Launches through Django's test client, which here does what the pages' script does in a browser."""

from bs4 import BeautifulSoup
from django.test import Client
from django.urls import reverse

from grading.lti.tool_keys import key_set
from grading.models import LmsActivity, LmsCourse, Platform
from tests.courses.resubmission.pages import fill

SITE = "http://testserver"


def register(lms, site=SITE):
    """Registers each side with the other, as two admins would by hand."""
    tool = lms.add_tool(
        login_url=site + reverse("lti_login"),
        redirect_uris=[site + reverse("lti_launch")],
        target_link_uri=site + reverse("lti_launch"),
        deep_link_uri=site + reverse("lti_choose"),
        jwks=key_set(),
    )
    platform = Platform.objects.create(
        name="Test LMS",
        site_url=lms.url,
        issuer=lms.issuer,
        client_id=tool.client_id,
        authorization_url=lms.authorise_url,
        token_url=lms.token_url,
        keys_url=lms.jwks_url,
    )
    platform.deployments.create(lms_id=tool.deployment_id)
    return platform


def add_activity(lms, platform, assignment, lms_course=None):
    """Links the courses, and gives the LMS an activity for the assignment, as deep linking would."""
    lms_course = lms_course or lms.course
    link, _is_new = LmsCourse.objects.get_or_create(
        course=assignment.course,
        platform=platform,
        deployment_id=lms.tool.deployment_id,
        context_id=lms_course.id,
    )
    key = LmsActivity.objects.create(lms_course=link, assignment=assignment).key
    return lms_course.add_link(assignment.title, maximum=10, custom={"shortmark_activity": key})


def element(response, selector):
    return BeautifulSoup(response.text, "html.parser").select_one(selector)


class Tab:
    """One browser, with the page that it shows."""

    def __init__(self, lms, client=None):
        self.lms, self.client = lms, client or Client()

    def begin(self, person, link=None, **options):
        """As far as the form that the LMS sends back."""
        login = self.lms.login_form(person, link, **options)
        step = element(self.client.post(login.url, login.fields), "[data-step=login]")
        self.secret = step["data-secret"]
        return self.lms.launch_form(step["data-next"])

    def launch(self, person, link=None, **options):
        """With no link, a deep linking request."""
        signed = self.begin(person, link, **options)
        self.page = self.client.post(signed.url, signed.fields)
        return self.resume() if self.page.status_code == 200 else self

    def resume(self):
        return self.send(reverse("lti_enter"), {"launch": self.secret})

    def press(self, label, **typed):
        return self.send(*fill(self.page, label, **typed))

    def send(self, address, data):
        self.page = self.client.post(address, data, headers={"Origin": SITE}, follow=True)
        return self

    def finish_deep_link(self):
        form = element(self.page, "[data-step=send]")
        [link] = self.lms.accept_deep_link(form["action"], form.input["value"])
        return link

    @property
    def text(self):
        return " ".join(element(self.page, "main").text.split())

    @property
    def route(self):
        return self.page.resolver_match.url_name

    @property
    def user(self):
        return self.client.get(reverse("account")).wsgi_request.user
