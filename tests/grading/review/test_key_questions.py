from django.urls import reverse

from tests.cast import add_answers
from tests.grading.keys.quiz import DELAY, add_key_question
from tests.grading.review.marker import add_scored


def test_a_question_with_a_key_asks_for_no_marks_to_learn_from(cast, question, ines):
    add_scored(question, "it dries", priority=2)
    with_key = add_key_question(cast.assignment, DELAY)
    add_answers(with_key, ["no idea"])
    for route in ("review", "answers"):
        assert "Mark three answers" in ines.visit(reverse(route, args=[question.pk])).text
        assert "Mark three answers" not in ines.visit(reverse(route, args=[with_key.pk])).text
