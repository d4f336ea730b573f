"""1,000 grades, while the real process is killed at the two worst moments."""

import json
import sys

from tests.lms_links import register
from tests.services.processes import until
from tests.services.site import FAULTY, ROOT, Site


def call(site, function, *arguments):
    command = [sys.executable, "-m", "tests.services.lms_records"]
    return json.loads(site.run(function, json.dumps(arguments), command=command, PYTHONPATH=str(ROOT)))


def test_a_thousand_grades_arrive_once_each_through_restarts(tmp_path, lms, models):
    people = [lms.course.enrol(f"Pupil {number}") for number in range(1000)]
    for person in people:
        person.email = f"{person.id}@example.edu"
    link, lms.page_size = lms.course.add_link("Tonight", maximum=10), 100
    lms.hang("scores", times=1, after=300, carried_out=True)  # it is stored, and no reply comes
    with Site(tmp_path, **FAULTY) as site:
        server = site.start("serve", "--no-sample")
        platform = register(lms, f"http://127.0.0.1:{site.port}/lti/keys/")
        addresses = {"roster_url": lms.course.roster_url, "line_items_url": lms.course.line_items_url}
        subjects = [person.id for person in people]
        call(site, "released_class", platform, addresses, {"resource_link_id": link.id}, subjects)

        until(lambda: len(link.line_item.scores) == 301, "the score whose reply is lost")
        server.kill()
        lms.recover()
        lms.hang("scores", times=1, after=300)  # this one is never stored
        server.start()
        until(lambda: len(lms.received("scores")) == 602, "the score that is lost")
        server.kill()
        lms.recover()
        server.start()
        until(lambda: len(link.line_item.scores) >= 1000, "the rest")
        until(lambda: call(site, "grade_states") == {"sent": 1000}, "the record of them")

    assert sorted(score["userId"] for score in link.line_item.scores) == sorted(subjects)
    assert len(lms.received("scores")) == 1001
    found = [(link.line_item.score_of(person), link.line_item.comment_of(person)) for person in people]
    assert found == [(number % 11, f"1. Comment {number}") for number in range(1000)]
    assert "Traceback" not in site.logs and "Outside contact" not in site.logs
