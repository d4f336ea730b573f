from django.urls import reverse

from grading.models import Suggestion
from grading.models.suggestions import write_ticks
from grading.scoring.rubric.items import SuggestedTick
from tests.cast import add_answers, add_item, add_mark, add_question, add_ticked_mark
from tests.grading.results.rows import add_scored


def insights_of(question, client):
    return client.get(reverse("insights", args=[question.pk])).context["insights"]


def test_it_shows_the_distribution_and_the_commonest_wrong_answers(cast, client_of):
    add_scored(cast.question, ["It sinks in", "It sinks in!", "it sinks in."], 0.1)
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


def test_one_misconception_in_several_wordings_is_counted_together(cast, client_of, score):
    soaking = ["The ground soaks it up.", "It soaks into the ground.", "It is soaked up by the ground."]
    add_mark(cast.answer, 2)
    for answer in add_answers(
        cast.question, [*soaking, "Birds drink it.", "The ground does not soak it up."]
    ):
        add_mark(answer, 0)
    score()
    wrong = insights_of(cast.question, client_of(cast.assistant)).wrong_answers()
    assert [one.count for one in wrong] == [3, 1, 1]
    assert [one.text for one in wrong[0].wordings] == soaking


def test_stand_ins_for_an_answer_are_counted_apart_from_the_wrong_answers(cast, client_of):
    stand_ins = ["No response.", "No response.", "No submission", "not answered", "I don't know", "-", "TBD"]
    wrong = ["Magic", "No", "0", "Gravity", "I know the water sinks"]
    add_scored(cast.question, stand_ins + wrong, 0)
    for points in (0, 2):
        other = add_question(cast.assignment, "Why does rain fall?", "It is heavy.")
        add_mark(add_scored(other, ["Gravity", "TBD", "No", "0"], 0)[0], points)
    insights = insights_of(cast.question, client_of(cast.assistant))
    assert sorted(insights.non_answers.elements()) == sorted(stand_ins)
    assert [one.wordings[0].text for one in insights.wrong_answers()] == wrong


def test_a_word_about_answering_is_a_real_answer_where_the_question_uses_it(cast, client_of):
    question = add_question(cast.assignment, "What follows a stimulus?", "A response.")
    add_scored(question, ["No response"], 0)
    assert not insights_of(question, client_of(cast.assistant)).non_answers


def test_each_item_shows_its_share_and_says_which_ticks_are_only_suggested(cast, client_of):
    item = add_item(cast.question, "Names evaporation", 2)
    right, wrong, unread, unmarked, stand_in = add_scored(
        cast.question, ["It evaporates", "Magic", "Evaporation", "It dries", "No response"], [1, 0, 1, 1, 0]
    )
    add_ticked_mark(right, [item])
    add_ticked_mark(wrong, [])
    add_ticked_mark(unread, [item], kind="bulk")
    add_ticked_mark(stand_in, [])
    Suggestion.objects.update(ticks=write_ticks([SuggestedTick(item.pk, True, 0.9, 0, 2, False)]))
    page = client_of(cast.assistant).get(reverse("insights", args=[cast.question.pk]))
    [share] = page.context["shares"]
    assert (share.percent, share.answers) == (75, 4) and "Not checked by a person: 2" in page.text
    assert [one[:2] for one in sorted(share.having)] == [
        (False, right.pk),
        (True, unread.pk),
        (True, unmarked.pk),
    ]
    assert [one.text for one in share.examples_lacking()] == ["Magic"]
