"""No page or file depends on a suggestion that its reader may not see."""

import re
from html import unescape
from io import BytesIO
from itertools import zip_longest
from pathlib import Path
from zipfile import ZipFile, is_zipfile

import pytest
from django.db import transaction

import grading
from courses.models import Question
from grading.marks.blindness import blind_answer_ids
from grading.models import FrozenSuggestion, Mark, MarkChange, Reassessment, Suggestion
from tests.grading.results.rows import add_scored, add_suggestions, open_sample
from tests.routes import ROUTES, url_of

PAGES = [name for name, route in ROUTES.items() if "instructor" in route.allowed and not route.post_only]
PAGES.remove("preview_assignment")  # a student's page with random ids, which the tests of leaks cover
QUERIES = {"answers": ["?sort=suggestion", "?sort=-sts", "?show=flagged", "?show=failed"]}
# These show suggestions, so they prove that the comparison notices one.
SHOWING = [
    *("review", "answer", "answers", "submission", "finish_assignment", "accept_again", "spot_check"),
    *("insights", "compare_course", "export_answers", "export_course_answers"),
]


def content_of(client, url):
    """Less what differs on every load. The visit is rolled back, so that the next starts the same."""
    with transaction.atomic():
        body = client.get(url, follow=True).getvalue()
        transaction.set_rollback(True)
    if is_zipfile(BytesIO(body)):
        archive = ZipFile(BytesIO(body))
        return [archive.read(name) for name in archive.namelist() if name.startswith("xl/")]
    text = re.sub(
        r'name="(csrfmiddlewaretoken|page_author)" value=".*?"',
        "",
        unescape(body.decode(errors="backslashreplace")),
    )
    text = re.sub(r":\w{6}:[\w-]{43}", "", text)  # the time and signature after a signed value
    return re.sub(r"\d\d:\d\d", "", text).splitlines()


def change_suggestions(ids, flags):
    for pk in ids:
        credit = 0.3 + pk % 3 / 10
        figures = dict.fromkeys(["credit", "unaided_credit", "low", "high", "sts", "cosine"], credit)
        figures |= dict.fromkeys(["mark", "unaided_mark", "risk", "unaided_risk"], credit)
        Suggestion.objects.filter(pk=pk).update(flags=flags, **figures)
    Reassessment.objects.filter(pk__in=ids).update(credit=0.5, is_flagged=True)
    FrozenSuggestion.objects.filter(pk__in=ids).update(points="0.75")
    for model in (Mark, MarkChange):
        model.objects.filter(answer__in=ids).update(seen_credit=0.33)


def changed_lines(name, url, client, ids):
    urls = [url, *(url + query for query in QUERIES.get(name, []))]
    before = [line for one in urls for line in content_of(client, one)]
    change_suggestions(ids, "negation")
    after = [line for one in urls for line in content_of(client, one)]
    return [(old, new) for old, new in zip_longest(before, after) if old != new]


def prepared(name, cast):
    url = url_of(name, cast)
    add_suggestions([cast.answer])
    add_scored(Question.objects.get(pk=cast.question.pk), 3)
    return url, list(Suggestion.objects.values_list("pk", flat=True))


@pytest.mark.parametrize("name", PAGES)
def test_nothing_that_a_blind_marker_gets_changes_with_the_suggestions(name, cast, ines):
    url, ids = prepared(name, cast)
    ines.client.post(url_of("review_preferences", cast), {"blind": "true"})
    assert changed_lines(name, url, ines.client, ids) == []


@pytest.mark.parametrize("name", PAGES)
def test_nothing_changes_with_the_suggestions_of_an_open_sample(name, cast, ines):
    url, _ = prepared(name, cast)
    if name != "mark_blind":  # which has its open check
        open_sample([cast.answer, *add_scored(Question.objects.get(pk=cast.question.pk), 3)])
    assert changed_lines(name, url, ines.client, blind_answer_ids([cast.question.pk])) == []


@pytest.mark.parametrize("name", SHOWING)
def test_other_markers_pages_do_change(name, cast, ines):
    url, ids = prepared(name, cast)
    assert changed_lines(name, url, ines.client, ids)


def test_compare_tells_a_blind_marker_why_it_is_empty_and_leads_back(cast, ines):
    url = url_of("compare_course", cast)
    ines.post("review_preferences", cast.question, blind="true")
    page = ines.client.get(url).text
    assert "Hidden, because you are marking blind." in page
    action = re.search(r'action="([^"]*\?next=.*?)"', page)[1]
    assert "Largest disagreements" in ines.client.post(action, {"blind": "false"}, follow=True).text


def test_only_code_that_shows_nothing_queries_suggestions_directly():
    root = Path(grading.__file__).parent
    direct = re.compile(
        r"(suggestion|reassessment)__(\{|credit|unaided|low|high|sts|cosine|flags|is_flagged)"
    )
    found = {str(path.relative_to(root)) for path in root.rglob("*.py") if direct.search(path.read_text())}
    allowed = ("pipeline/", "review/order.py")  # the last only sorts by them
    assert [name for name in found if not name.startswith(allowed)] == []
