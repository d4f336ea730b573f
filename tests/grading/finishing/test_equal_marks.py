from decimal import Decimal

from django.urls import reverse

from grading.models import Mark
from tests.cast import add_mark
from tests.grading.review.marker import add_scored, points_of


def test_accept_the_rest_gives_an_equal_answers_whole_mark(question, ines):
    saved = question.saved_comments.create(text="Say where.", deduction=Decimal("0.5"))
    marked, equal = add_scored(question, "It boils", "it boils.")
    ines.open(marked).press(points="1", saved=[saved.pk], comment="Not boiling.", with_equals="")
    ines.post("accept_question", question, unchecked="")
    mark = Mark.objects.get(answer=equal)
    assert (mark.points, mark.comment, mark.kind) == (0.5, "Say where.\nNot boiling.", "bulk")
    assert mark.saved_comment_ids == [saved.pk]


def test_conflicting_equal_marks_leave_the_answer_for_a_person_even_with_the_flag_off(question, ines, score):
    high, low, equal = add_scored(question, "It boils", "it boils", "it boils.")
    add_mark(high, 2)
    add_mark(low, 0)
    ines.post("mute_flag", equal, flag="conflict")
    score()
    assert "a person must mark the rest" in ines.post("accept_question", question, unchecked="").text
    assert points_of(equal) == [None]
    page = ines.client.get(reverse("read_all", args=[question.pk])).text
    assert f'id="id_points{equal.pk}" value=""' in page
    assert "Equal answers have different marks" in page and "Suggested:" not in page
    assert 'name="accept"' not in ines.open(equal).text
