import secrets
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.lms import launches, pages, registration, services
from tests.lms.keys import Key
from tests.lms.records import Course, Tool
from tests.lms.web import Server, as_json

LINE_ITEM = r"/courses/(\w+)/lineitems/(\w+)/lineitem"
# A fault or a look at the requests names an endpoint by the first column.
ROUTES = [
    ("configuration", "/openid-configuration", registration.configuration),
    ("register", "/register", registration.register),
    ("jwks", "/jwks", lambda lms, request: as_json({"keys": [key.public() for key in lms.keys]})),
    ("authorise", "/authorise", pages.authorise),
    ("deep_link_return", "/deep-link-return", pages.deep_link_return),
    ("token", "/token", services.token),
    ("roster", r"/courses/(\w+)/members", services.roster),
    ("line_items", r"/courses/(\w+)/lineitems", services.line_items),
    ("line_item", LINE_ITEM, services.line_item),
    ("scores", LINE_ITEM + "/scores", services.scores),
    ("results", LINE_ITEM + "/results", services.results),
    ("page", "/admin", pages.admin),
    ("page", r"/courses/(\w+)", pages.course),
    ("page", r"/courses/(\w+)/launch", pages.start_launch),
]


class Lms(Server):
    """Listens on 127.0.0.1, which to a browser is another site than a tool on localhost."""

    def __init__(self):
        super().__init__(ROUTES)
        self.issuer = self.url
        self.configuration_url = f"{self.url}/openid-configuration"
        self.authorise_url = f"{self.url}/authorise"
        self.token_url = f"{self.url}/token"
        self.jwks_url = f"{self.url}/jwks"

        self.keys = [Key(0)]
        self.tools, self.courses = [], {}
        self.launches, self.deep_link_requests, self.tokens = {}, {}, {}
        self.registration_tokens, self.used_assertions = set(), set()
        self.course = self.add_course("Biology 101", "BIO101")

        self.page_size = None
        self.claims = {}  # laid over every launch; None removes a claim
        self.configuration = {}  # laid over the OpenID configuration
        self.stamps_on_arrival = True  # False dates a grade by its score's timestamp

    @property
    def tool(self):
        return self.tools[-1]

    def add_tool(self, **details):
        self.tools.append(Tool(**details))
        return self.tool

    def add_course(self, title, label=""):
        course = Course(self.url, title, label)
        self.courses[course.id] = course
        return course

    def copy_course(self, course, title):
        """Next term's course: the same activities under new ids, and nobody enrolled."""
        copy = self.add_course(title, course.label)
        copy.history = [course.id, *course.history]
        for link in course.links:
            line_item = link.line_item and link.line_item.fields
            copy.add_link(link.title, line_item=line_item, url=link.url, custom=link.custom)
        return copy

    def rotate_keys(self, keep_old=False):
        self.keys = [*(self.keys if keep_old else []), Key(self.keys[-1].number + 1)]

    def admin_url(self, tool_url):
        return f"{self.url}/admin?{urlencode({'tool': tool_url})}"

    def registration_url(self, tool_url):
        """The tool's address as the platform opens it for an admin."""
        token = secrets.token_hex(16)
        self.registration_tokens.add(token)
        query = urlencode({"openid_configuration": self.configuration_url, "registration_token": token})
        return f"{tool_url}{'&' if '?' in tool_url else '?'}{query}"

    def login_form(self, person, link=None, claims=None, key=None, course=None, tool=None, target="iframe"):
        """The first step of a launch. Without a link it asks for a deep link."""
        course = link.course if link else course or self.course
        launch = launches.Launch(tool or self.tool, course, person, link, claims or {}, key, target)
        return launches.login_form(self, launch)

    def launch_form(self, redirect):
        """The signed launch that answers the tool's redirect to the authorisation endpoint."""
        assert redirect.startswith(self.authorise_url + "?")
        return launches.launch_form(self, query_of(redirect))

    def accept_deep_link(self, return_url, token):
        return launches.accept_deep_link(self, query_of(return_url).get("request"), token)


def query_of(url):
    return dict(parse_qsl(urlsplit(url).query))
