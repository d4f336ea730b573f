"""axe finds no WCAG 2.2 AA violation on any page."""

from axe_playwright_python.sync_playwright import Axe
from django.db import transaction
from django.test import Client

from grading.models import Suggestion
from tests.cast import add_answers, add_mark
from tests.routes import ROUTES, url_of, visitor
from tests.routes.route import Route

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
VIOLATIONS = """async (tags) => {
    const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => [id, nodes[0].html]);
}"""
TEXTS = [
    "The water does not evaporate into the air.",
    "يتبخر الماء في الهواء",
    *(f"It evaporates {how}." for how in ("slowly", "quickly", "in the sun", "away", "into the air")),
    *(f"The {who} drinks it." for who in ("cat", "dog", "soil", "grass", "sun", "bird")),
    "",
]


def rendered_pages(cast, client_of):
    """Each route's page by name, for those that are pages."""
    for name, route in ROUTES.items():
        if not route.post_only:
            with transaction.atomic():
                if route.prepare is not Route.prepare:  # it may make a suggestion of its own
                    Suggestion.objects.filter(answer=cast.answer).delete()
                url, person = url_of(name, cast), visitor(name, cast)
                reply = (client_of(person) if person else Client()).get(url, follow=True)
                transaction.set_rollback(True)
            if "html" in reply["Content-Type"] and "<html" in reply.text:
                yield name, reply.text
    yield "404", client_of(cast.student).get("/nowhere/").text
    yield "403", client_of(cast.student).get(url_of("people", cast)).text
    yield "student's home", client_of(cast.student).get("/").text


def test_no_page_has_a_violation(cast, client_of, score, live_server, new_page, address_for):
    for number, answer in enumerate(add_answers(cast.question, TEXTS)[2:-1]):
        add_mark(answer, 2 if number < 5 else 0, cast.instructor.user)
    score()
    page = new_page(live_server.url)
    page.add_init_script(Axe().axe_script)  # compiled once for all pages
    pages = dict(rendered_pages(cast, client_of))
    found = []
    for name, html in pages.items():
        page.goto(address_for(html))
        for scheme, width in (("light", 1280), ("dark", 360)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size({"width": width, "height": 800})
            found += [(name, scheme, *violation) for violation in page.evaluate(VIOLATIONS, WCAG)]
            if page.evaluate("document.documentElement.scrollWidth") > width:
                found.append((name, scheme, "scrolls sideways"))
    assert len(pages) > 40
    assert found == []
