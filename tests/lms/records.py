"""What the platform stores. A test may read and change any of it."""

from dataclasses import dataclass, field
from itertools import count

from tests.lms import names

numbers = count(2)


def new_id():
    return str(next(numbers))


@dataclass
class Tool:
    login_url: str
    redirect_uris: list
    target_link_uri: str
    jwks: object  # its address, or the key set itself
    deep_link_uri: str = ""
    client_id: str = field(default_factory=lambda: f"client-{new_id()}")
    deployment_id: str = field(default_factory=new_id)
    scopes: list = field(default_factory=lambda: list(names.SCOPES))
    custom: dict = field(default_factory=dict)
    active: bool = True
    registration: dict | None = None  # as the tool sent it


@dataclass
class Person:
    name: str
    email: str | None
    roles: list  # short names, or whole URIs
    status: str = "Active"
    sourcedid: str = ""
    id: str = field(default_factory=new_id)

    def details(self):
        given, _, family = self.name.partition(" ")
        details = {"name": self.name, "given_name": given, "family_name": family, "email": self.email}
        return {key: value for key, value in details.items() if value}


@dataclass
class Grade:
    score: float | None  # out of the line item's maximum
    comment: str | None = None
    modified: int = 0  # in whole seconds since 1970
    override: float | None = None  # typed in the gradebook: later scores are accepted, but do not show
    locked: bool = False

    @property
    def shown(self):
        return self.score if self.override is None else self.override


@dataclass
class LineItem:
    url: str
    fields: dict  # label, scoreMaximum, resourceId, tag, resourceLinkId...
    grades: dict = field(default_factory=dict)  # by the person's id
    scores: list = field(default_factory=list)  # each score that was accepted, as it was sent

    def score_of(self, person):
        return self.grades.get(person.id, Grade(None)).shown

    def comment_of(self, person):
        return self.grades.get(person.id, Grade(None)).comment


@dataclass
class Link:
    """An activity on a course's page."""

    title: str
    course: "Course" = field(repr=False, compare=False)
    url: str = ""
    custom: dict = field(default_factory=dict)
    line_item: LineItem | None = None
    content_item: dict | None = None  # as the tool sent it
    id: str = field(default_factory=new_id)


@dataclass
class Course:
    platform_url: str
    title: str
    label: str
    people: list = field(default_factory=list)
    links: list = field(default_factory=list)
    line_items: dict = field(default_factory=dict)
    history: list = field(default_factory=list)  # ids of the courses that it was copied from, newest first
    id: str = field(default_factory=new_id)

    @property
    def roster_url(self):
        return f"{self.platform_url}/courses/{self.id}/members"

    @property
    def line_items_url(self):
        # Moodle's addresses carry a query, so a tool cannot just append /scores to one.
        return f"{self.platform_url}/courses/{self.id}/lineitems?type_id=1"

    def page_url(self, person):
        return f"{self.platform_url}/courses/{self.id}?person={person.id}"

    def enrol(self, name, role="Learner", **details):
        details.setdefault("email", name.lower().replace(" ", ".") + "@example.edu")
        self.people.append(Person(name, roles=[role], **details))
        return self.people[-1]

    def drop(self, person):
        self.people.remove(person)

    def add_line_item(self, **fields):
        number = new_id()
        url = self.line_items_url.replace("?", f"/{number}/lineitem?")
        self.line_items[number] = LineItem(url, fields)
        return self.line_items[number]

    def add_link(self, title, maximum=None, line_item=None, **details):
        link = Link(title, self, **details)
        if maximum or line_item:
            fields = {"label": title, "scoreMaximum": maximum, **(line_item or {}), "resourceLinkId": link.id}
            link.line_item = self.add_line_item(**fields)
        self.links.append(link)
        return link
