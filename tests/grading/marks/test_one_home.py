import ast
from pathlib import Path

import pytest

from grading.marks.alike import Precedent, precedents_of
from grading.models import Mark
from tests.cast import add_mark
from tests.grading.review.marker import add_scored

ROOT = Path(__file__).parents[3]
CREATING = {"create", "bulk_create", "get_or_create", "update_or_create"}
MAKERS = {"Mark", *(f"Mark.objects.{method}" for method in CREATING)}


def test_only_the_writer_makes_marks():
    makers = set()
    for package in ("courses", "grading", "shortmark"):
        for path in (ROOT / package).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_text())):
                if isinstance(node, ast.Call) and ast.unparse(node.func) in MAKERS:
                    makers.add(path.relative_to(ROOT).as_posix())
    assert makers == {"grading/marks/writer.py"}


@pytest.mark.parametrize(("points", "kind", "is_conflict"), [(1, "typed", True), (1, "bulk", False)])
def test_marks_of_equal_answers_conflict_only_if_people_gave_them(question, points, kind, is_conflict):
    first, second, late = add_scored(question, "one", "one", "one")
    given = add_mark(first, 2)
    add_mark(second, points, kind=kind)
    expected = Precedent(None if is_conflict else given, is_conflict)
    assert Precedent.among(Mark.objects.all()) == expected
    assert (
        precedents_of({late.pk: (question.pk, late.suggestion.key)}, {question.pk: question})[late.pk]
        == expected
    )


def test_the_review_page_offers_nothing_where_equal_answers_have_different_marks(question, ines):
    first, second, late = add_scored(question, "one", "one", "one")
    add_mark(first, 2)
    add_mark(second, 0)
    assert 'name="accept"' not in ines.open(late).text
    assert "Give the points." in ines.accept().text
