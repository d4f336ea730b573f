from django.urls import reverse

from tests.cast import add_mark, add_question
from tests.grading.results.rows import add_scored


def insights_of(question, client):
    return client.get(reverse("insights", args=[question.pk])).context["insights"]


def test_it_shows_the_distribution_and_the_commonest_wrong_answers(cast, client_of):
    add_scored(cast.question, ["It soaks away", "It sinks in", "it sinks in."], 0.1, group=1)
    magic, right, _ = add_scored(cast.question, ["Magic", "It evaporates", ""])
    add_mark(magic, 0.25)
    add_mark(right, 2)
    insights = insights_of(cast.question, client_of(cast.assistant))
    assert [bar[:3] for bar in insights.bars() if bar.answers] == [(0, 0, 3), (0.25, 1, 0), (2, 1, 0)]
    wrong = [(one.wordings[0].text, one.count, one.is_marked) for one in insights.wrong_answers()]
    assert wrong == [("It sinks in", 3, False), ("Magic", 1, True)]
    assert (insights.blanks, insights.waiting) == (1, 1)


def test_many_levels_are_gathered_into_tenths(cast, client_of):
    question = add_question(cast.assignment, "Why?", "Because.", points="33.33")
    add_scored(question, 51, [n / 50 for n in range(51)])
    bars = insights_of(question, client_of(cast.assistant)).bars()
    assert (len(bars), sum(bar.answers for bar in bars)) == (11, 51)
