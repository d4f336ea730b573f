import pytest

from grading.scoring.methods import suggest
from grading.scoring.types import AnswerInput, CourseInput, Flag, QuestionInput, ReferenceInput, ScoringError

both = pytest.mark.parametrize("method", ["sts", "cosine"])


def suggestions(method, references, *answers, language="en", **options):
    question = QuestionInput(
        "Why?",
        [ReferenceInput(each) if isinstance(each, str) else each for each in references],
        [AnswerInput(each) if isinstance(each, str) else each for each in answers],
        **options,
    )
    return suggest(CourseInput([question], language), method)[0]


def credits(*args, **options):
    return [each.credit for each in suggestions(*args, **options)]


def test_only_the_paper_ignores_numbers_and_negations():
    asked = ["Safe at 4 volts"], "Safe at 3 volts", "Not safe at 4 volts"
    assert credits("sts-paper", *asked) == [1, 1]
    assert max(credits("sts", *asked)) < 0.9


def test_cosine_is_the_shared_words_over_the_geometric_mean():
    assert credits("cosine", ["red green blue black"], "red") == [0.5]


@both
def test_blanks_references_and_marked_answers_have_their_credit(method):
    references = ["head", ReferenceInput("meta", 0.5), ReferenceInput("html", 0)]
    answers = " ", "HEAD.", "Meta", "html", AnswerInput("the title", 0.25), "The  title!"
    assert credits(method, references, *answers) == [0, 1, 0.5, 0, 0.25, 0.25]


def test_the_paper_does_not_copy_marks():
    assert credits("sts-paper", ["head"], AnswerInput("body", 1), "body")[1] < 0.1


def test_marks_that_disagree_give_their_median_and_a_flag():
    asked = ["head"], AnswerInput("head", 0), AnswerInput("head", 0.5), "HEAD"
    assert {(each.credit, each.flags) for each in suggestions("sts", *asked)} == {(0.5, (Flag.CONFLICT,))}
    assert suggestions("sts", *asked, muted_flags=frozenset([Flag.CONFLICT]))[2].flags == ()


def test_two_marks_for_two_spellings_of_a_sentence_are_kept_and_flagged():
    found = suggestions("sts", ["head"], AnswerInput("It is the body.", 0), AnswerInput("it is the body", 1))
    assert [(each.mark, each.flags) for each in found] == [(0, (Flag.CONFLICT,)), (1, (Flag.CONFLICT,))]


def test_equal_answers_get_equal_suggestions_in_any_order():
    one, other = "5,red green", "5,red, green."
    assert len({*credits("sts", ["red"], one, other), *credits("sts", ["red"], other, one)}) == 1


@both
def test_a_closer_wrong_reference_lowers_the_suggestion(method):
    right, wrong = "Ice is less dense than water", "Ice is more dense than water"
    answers = "ice is more dense than liquid water", "ice is less dense than liquid water"
    before = credits(method, [right], *answers)
    known_wrong = credits(method, [right, ReferenceInput(wrong, 0)], *answers)
    partial = credits(method, [right, ReferenceInput(wrong, 0.5)], *answers)
    assert known_wrong[0] < 0.5
    assert known_wrong[0] < partial[0] < before[0]
    assert known_wrong[1] == partial[1] == before[1]


@both
@pytest.mark.parametrize(
    ("language", "reference", "close", "far"),
    [
        ("zh", "冰的密度比水小", "因为冰比水密度小", "我不知道"),
        ("th", "น้ำแข็งเบากว่าน้ำ", "เพราะน้ำแข็งเบากว่า", "ไม่ทราบครับ"),
        ("ar", "الجليد أقل كثافة من الماء", "كثافة الجليد أقل", "لا أعرف"),
        ("ru", "Лёд легче воды", "лёд намного легче воды", "не знаю"),
    ],
)
def test_any_script_gets_a_sensible_score(method, language, reference, close, far):
    high, low = credits(method, [reference], close, far, language=language)
    assert high > 0.6 > 0.2 > low


@both
def test_with_no_reference_marked_answers_stand_in(method):
    _, close, far = credits(method, [], AnswerInput("cold dense water", 1), "dense water", "magic")
    assert close > 0.7 > 0.1 > far
    [unknown] = suggestions(method, [], "magic")
    assert (unknown.credit, unknown.low, unknown.high) == (0.5, 0, 1)


@pytest.mark.parametrize("method", ["sts", "sts-paper", "cosine"])
@pytest.mark.parametrize("answers", [[], [""], ["👍", "?!"], ["x" * 10_000, "冰水" * 5000, "ab " * 3333]])
def test_odd_answers_stay_in_range(method, answers):
    found = credits(method, ["the", "冰 water " * 1000], *answers)
    assert len(found) == len(answers)
    assert all(0 <= credit <= 1 for credit in found)


def test_an_unknown_method_is_named():
    with pytest.raises(ScoringError, match="no method 'magic'"):
        suggest(CourseInput([]), "magic")
