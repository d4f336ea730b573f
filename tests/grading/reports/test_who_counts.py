import pytest
from django.urls import reverse

from courses.models import Submission
from tests.cast import add_mark
from tests.grading.review.marker import add_scored


def get(marker, name, subject, query=""):
    return marker.client.get(reverse(name, args=[subject.pk]) + query)


def test_excused_answers_are_not_unmarked_and_not_counted(question, ines):
    counted, marked, *excused = add_scored(question, "one", "two", "three", "", flags="negation")
    add_mark(counted, 2)
    add_mark(marked, 0)
    Submission.objects.exclude(answers=counted).update(excused=True)
    for show in ("unmarked", "flagged"):
        assert not get(ines, "answers", question, f"?show={show}").context["rows"]
    page = get(ines, "answers", question).text
    assert page.count("Excused") == 3 and "Unmarked</span>" not in page
    assert "Unmarked" not in get(ines, "submission", excused[0].submission).text
    insights = get(ines, "insights", question).context["insights"]
    assert (len(insights.answers), insights.mean, insights.blanks, insights.waiting) == (1, 2, 0, 0)


@pytest.mark.parametrize("outcome", ["void", "full"])
def test_a_question_that_needs_no_marks_has_no_unmarked_answers(question, ines, outcome):
    add_scored(question, "one")
    assert len(get(ines, "answers", question, "?show=unmarked").context["rows"]) == 1
    ines.post("marking_settings", question, outcome=outcome)
    assert not get(ines, "answers", question, "?show=unmarked").context["rows"]
    assert "Unmarked</span>" not in get(ines, "answers", question).text
