import re

import pytest

from grading.review.highlights import highlighted

QUESTION = "What does the sender do when a packet is lost?"
REFERENCE = "1. After a timeout the sender halves the threshold to 16 packets."


def marked(answer, reference=REFERENCE, language="en"):
    return [
        re.findall("<mark>(.*?)</mark>", text) for text in highlighted(answer, reference, QUESTION, language)
    ]


def test_only_key_words_that_the_question_does_not_give_are_marked_and_each_once():
    answer = "1) After the packet is lost, the sender's Thresholds are 16. The threshold stays."
    assert marked(answer) == [["Thresholds", "16"], ["threshold", "16"]]


@pytest.mark.parametrize(
    ("text", "language"), [(" ".join(f"term{n}" for n in range(41)), "en"), ("Das ist die Schwelle.", "de")]
)
def test_nothing_is_marked_where_any_answer_would_share_words(text, language):
    assert marked(text, text, language) == [[], []]
