import pytest
from django.conf import settings

from grading.scoring.encoder import load_encoder
from grading.scoring.methods import suggest
from grading.scoring.svm import unwrapped
from grading.scoring.types import (
    SVM_KERNELS,
    AnswerInput,
    CourseInput,
    QuestionInput,
    ReferenceInput,
    ScoringError,
)

RIGHT = ["It reflects sunlight.", "Light from the Sun is reflected", "It reflects the Sun's rays"]
WRONG = ["It is made of cheese.", "Nobody knows", "It burns gas"]
MARKED = [AnswerInput(text, mark) for texts, mark in ((RIGHT, 1), (WRONG, 0)) for text in texts] * 2


def credits(*questions, method="svm"):
    encoder = load_encoder(settings.ENCODER, settings.MODELS_DIR)
    return [each.credit for each in suggest(CourseInput(questions), method, encoder)[0]]


def moon(answers):
    return QuestionInput(
        "Why does the Moon shine?", [ReferenceInput("It reflects light from the Sun.")], answers
    )


@pytest.mark.parametrize("method", SVM_KERNELS)
def test_marks_of_one_question_teach_another(method):
    answers = [
        AnswerInput("<p>Ice is less dense than water is</p>"),
        AnswerInput("Fish push it"),
        AnswerInput(""),
    ]
    ice = QuestionInput("Why does ice float?", [ReferenceInput("Ice is less dense than water.")], answers)
    assert credits(ice, moon(MARKED), moon([]), method=method) == [1, 0, 0]


def test_a_marking_scheme_joins_the_training_rows():
    scheme = [ReferenceInput("head"), ReferenceInput("meta", 0.5), ReferenceInput("html", 0)]
    tags = QuestionInput("Which tag?", scheme, [AnswerInput("META")])
    assert credits(tags, moon(MARKED[:7])) == [0.5]
    with pytest.raises(ScoringError, match="too few marks to train on: 7 of the 10"):
        credits(moon(MARKED[:7]))


def test_it_says_what_it_lacks():
    with pytest.raises(ScoringError, match="all are the same"):
        credits(moon([AnswerInput("?", 1)] * 10))
    with pytest.raises(ScoringError, match="none for 'Why"):
        credits(QuestionInput("Why?", [], MARKED))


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
