"""A mark that was accepted unread is a suggestion too, so an open spot check hides it from markers."""

import pytest

from courses.models import Question
from grading.models import Mark, MarkChange
from tests.grading.results.rows import add_acceptance, add_scored, add_suggestions, open_sample
from tests.grading.test_hidden_suggestions import PAGES, content_of
from tests.routes import url_of

QUERIES = {"answers": ["", "?sort=mark", "?sort=-mark", "?q=Vapour", "?show=commented"]}
# The records of grades hold every mark that counts.
MARKING_PAGES = [name for name in PAGES if name not in ("gradebook", "regrade") and "export" not in name]


@pytest.mark.parametrize("name", MARKING_PAGES)
def test_no_marking_page_changes_with_the_accepted_mark_of_a_drawn_answer(name, cast, ines):
    url = url_of(name, cast)
    add_suggestions([cast.answer])
    add_acceptance([cast.answer], points=2)
    add_acceptance(add_scored(Question.objects.get(pk=cast.question.pk), 3), points=1)
    open_sample([cast.answer])

    def pages():
        return [content_of(ines.client, url + query) for query in QUERIES.get(name, [""])]

    before = pages()
    for model in (Mark, MarkChange):
        model.objects.filter(answer=cast.answer).update(points="0.5", comment="Vapour")
    assert pages() == before
