from courses.models import Question
from grading.models import Mark
from tests.cast import add_answers, add_mark
from tests.grading.review.marker import add_scored, points_of


def test_equal_answers_are_marked_once_and_count_once(question, ines):
    answers = add_scored(question, "It is 1.5", "it is  1.5.", "It is 15")
    answers += add_answers(question, ["It is 1.5"])  # not scored yet
    assert "Also mark 1 equal answer" in ines.open().text
    ines.press(points="2")
    assert points_of(*answers) == [2, 2, None, 2]
    assert Mark.objects.get(is_copy=False).answer == answers[0]


def test_keys_made_before_case_mattered_join_nothing(question, ines):
    answers = add_scored(question, "Co", "CO")
    Question.objects.update(case_sensitive=True, revision=2)
    ines.open().press(points="2")
    assert points_of(*answers) == [2, None]


def test_an_equal_answer_that_comes_later_costs_one_key(question, ines):
    add_scored(question, "vapour")
    ines.open().press(points="0.75", comment="Which?")
    [late] = add_scored(question, "Vapour!")
    assert "Give 0.75, as for an equal answer" in ines.open().text
    assert "Which?</textarea>" in ines.text
    ines.accept()
    assert Mark.objects.values_list("points", "is_copy", "kind").get(answer=late) == (0.75, True, "typed")


def test_a_new_mark_reaches_equal_answers_but_not_one_marked_apart(question, ines):
    answers = add_scored(question, "one", "one", "one")
    ines.open().press(points="1")
    ines.open(answers[2]).press(points="2", with_equals="")
    assert points_of(*answers) == [1, 1, 2]
    ines.open(answers[0]).press(points="0")
    assert points_of(*answers) == [0, 0, 2]
    assert "has another mark, which was kept" in ines.text


def test_a_group_is_shown_and_marked_together_without_those_taken_out(question, ines):
    answers = add_scored(question, "it dries", "it dries up", "It dries up.", "it dies", group=1)
    assert ">it dries up<" in ines.open().text
    assert ">it dies<" in ines.text
    ines.accept(members=[answers[1].pk, answers[2].pk])
    assert points_of(*answers) == [1.5, 1.5, 1.5, None]
    assert ines.answer == answers[3]
    ines.open(answers[0]).press(points="2")
    assert points_of(*answers) == [2, 2, 2, None]


def test_only_members_that_were_shown_and_are_still_unmarked_get_the_mark(question, ines):
    answers = add_scored(question, "it dries", "it dries up", group=1)
    ines.open()
    answers += add_scored(question, "it dries out", group=1)
    add_mark(answers[1], 0)
    ines.accept(members=[answer.pk for answer in answers])
    assert points_of(*answers) == [1.5, 0, None]


def test_a_suggestion_by_words_alone_is_accepted_one_answer_at_a_time(question, ines):
    answers = add_scored(question, "it dries", "it dries up", group=1, method="sts")
    assert "By matching words alone" in ines.open().text
    ines.accept()
    assert points_of(*answers) == [1.5, None]
