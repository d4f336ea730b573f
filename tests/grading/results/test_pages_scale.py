import subprocess
import sys

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from grading.marks.writer import save_marks
from grading.results.actions.regrades import ask
from tests.cast import new_mark
from tests.grading.results.rows import add_acceptance, add_regrade, add_scored, run_check


def test_no_page_makes_more_queries_in_a_larger_class(cast, client_of):
    regrade, client = add_regrade(cast), client_of(cast.instructor)
    routes = {
        cast.question: [
            "compare_question",
            "consistency_question",
            "insights",
        ],
        cast.assignment: ["finish_assignment", "compare_assignment", "release", "regrades"],
        cast.course: ["compare_course", "consistency_course", "gradebook"],
    }
    urls = [reverse(name, args=[subject.pk]) for subject, names in routes.items() for name in names]
    urls.append(reverse("regrade", args=[cast.assignment.pk, regrade.pk]))

    def queries_after_adding(size):
        add_acceptance(add_scored(cast.question, size + 10))
        check = run_check(cast.assignment, cast.instructor, errors=size // 30)
        add_scored(cast.question, size)
        marked = add_scored(cast.question, size)
        save_marks([new_mark(answer, answer.pk % 3) for answer in marked], cast.assistant.user)
        for answer in marked[::30]:
            ask(answer, "Look again.")
        counts = []
        for url in [*urls, reverse("spot_check", args=[check.pk])]:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(url).status_code == 200
            counts.append(len(queries))
        return counts

    assert queries_after_adding(30) == queries_after_adding(120)


def test_loading_the_pages_loads_no_numerical_library():
    code = "import django, sys; django.setup(); import shortmark.urls; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "scipy", "sklearn"} & set(loaded.split())
