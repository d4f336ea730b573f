import pytest
from django.conf import settings

from grading.scoring.encoder import load_encoder
from grading.scoring.methods import suggest
from grading.scoring.svm import unwrapped
from grading.scoring.types import SVM_KERNELS, Answer, Course, Question, Reference, ScoringError

RIGHT = ["It reflects sunlight.", "Light from the Sun is reflected", "It reflects the Sun's rays"]
WRONG = ["It is made of cheese.", "Nobody knows", "It burns gas"]
MARKED = [Answer(text, mark) for texts, mark in ((RIGHT, 1), (WRONG, 0)) for text in texts] * 2


def credits(*questions, method="svm"):
    encoder = load_encoder(settings.ENCODER, settings.MODELS_DIR)
    return [each.credit for each in suggest(Course(questions), method, encoder)[0]]


def moon(answers):
    return Question("Why does the Moon shine?", [Reference("It reflects light from the Sun.")], answers)


@pytest.mark.parametrize("method", SVM_KERNELS)
def test_marks_of_one_question_teach_another(method):
    answers = [Answer("<p>Ice is less dense than water is</p>"), Answer("Fish push it"), Answer("")]
    ice = Question("Why does ice float?", [Reference("Ice is less dense than water.")], answers)
    assert credits(ice, moon(MARKED), moon([]), method=method) == [1, 0, 0]


def test_a_marking_scheme_joins_the_training_rows():
    scheme = [Reference("head"), Reference("meta", 0.5), Reference("html", 0)]
    tags = Question("Which tag?", scheme, [Answer("META")])
    assert credits(tags, moon(MARKED[:7])) == [0.5]
    with pytest.raises(ScoringError, match="too few marks to train on: 7 of the 10"):
        credits(moon(MARKED[:7]))


def test_it_says_what_it_lacks():
    with pytest.raises(ScoringError, match="all are the same"):
        credits(moon([Answer("?", 1)] * 10))
    with pytest.raises(ScoringError, match="none for 'Why"):
        credits(Question("Why?", [], MARKED))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('<div><p dir="ltr">La balise <head></p></div>', "La balise <head>"),
        ("<p>one</p><p>two<br></p>", "one two"),
        ("<head>", "<head>"),
        ("<br>", "<br>"),
        ("<p></p>", "<p></p>"),
        ("a < b", "a < b"),
    ],
)
def test_only_wrapper_markup_is_stripped(text, expected):
    assert unwrapped(text) == expected
