from django.db import transaction
from django.utils import timezone

from courses.models import Course
from tests.routes import ROUTES, url_of
from tests.routes.route import MEMBERS

ENABLED_FORMS = """() => [...new Set([...document.querySelectorAll("main button:enabled")]
    .filter((button) => button.form).map((button) => button.form.method))]"""


def test_an_archived_course_offers_searching_and_copying_and_no_change(
    cast, client_of, new_page, live_server, address_for
):
    page, client = new_page(live_server.url), client_of(cast.instructor)
    offered = {"get": set(), "post": set()}
    for name, route in ROUTES.items():
        if "instructor" in route.allowed and route.allowed <= MEMBERS and not route.post_only:
            with transaction.atomic():
                url = url_of(name, cast)
                Course.objects.update(archived_at=timezone.now())
                reply = client.get(url, follow=True)
                transaction.set_rollback(True)
            if "html" in reply["Content-Type"]:
                page.goto(address_for(reply.text))
                for method in page.evaluate(ENABLED_FORMS):
                    offered[method].add(name)
    assert offered == {
        "get": {"answers", "gradebook", "people", "submissions"},
        "post": {"copy_assignment", "copy_course"},
    }
