"""An invented, model-labelled lesson."""

from dataclasses import replace

from grading.scoring.types import AnswerInput, CourseInput, QuestionInput, ReferenceInput

ICE = {
    "Ice has a lower density than water.": 1,
    "Its density is lower than that of the water around it.": 1,
    "Water expands when it freezes, so ice is less dense.": 1,
    "because the ice is less dense": 1,
    "It has air bubbles trapped inside.": 0,
    "There are bubbles of air trapped in the ice.": 0,
    "Because it is cold.": 0,
    "Ice is frozen water.": 0,
    "I don't know": 0,
}
BLOOD = {
    "They transport oxygen to the tissues.": 1,
    "deliver oxygen to the body's cells": 1,
    "Carrying oxygen from the lungs.": 1,
    "They carry things around.": 0.5,
    "They fight infections.": 0,
    "They make blood clot.": 0,
}


def asking(text, references, answers):
    references = [each if isinstance(each, ReferenceInput) else ReferenceInput(each) for each in references]
    return QuestionInput(text, references, [AnswerInput(each) for each in answers])


def marked(question, marks):
    return replace(
        question, answers=[AnswerInput(each.text, marks.get(each.text)) for each in question.answers]
    )


def lesson(marks=None):
    questions = [
        asking("Why does ice float on water?", ["Ice is less dense than liquid water."], ICE),
        asking("What do red blood cells do?", ["They carry oxygen around the body."], BLOOD),
    ]
    return CourseInput([marked(question, marks or {}) for question in questions])


def by_text(course, suggestions):
    pairs = zip(course.questions, suggestions, strict=True)
    return {
        answer.text: each
        for question, own in pairs
        for answer, each in zip(question.answers, own, strict=True)
    }
