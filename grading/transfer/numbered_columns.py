"""Which question a column such as "Response 2" answers. Moodle's XML is not in the order of the quiz."""

from itertools import islice

from courses.formats.contents import Contents, FileQuestion
from courses.models import Question
from grading.keys.files import AnswerReader
from grading.keys.stored import key_of

SAMPLE = 20  # answers from each column
FITTING = 0.25  # the share of them that a key must recognise
MAX_QUESTIONS = 50


def in_column_order(
    contents: Contents, sources: list[FileQuestion], questions: list[Question], language: str
) -> list[Question]:
    """By position, except that a question moves to the one column that its key recognises."""
    ordered = list(questions)
    if len(questions) > MAX_QUESTIONS:
        return ordered
    samples = [_sample(contents, source) for source in sources]
    fitting = {
        question: [place for place, texts in enumerate(samples) if _recognises(question, texts, language)]
        for question in questions
        if question.has_key
    }
    for question, places in fitting.items():
        here = ordered.index(question)
        free = [place for place in places if place not in fitting.get(ordered[place], ())]
        if here not in places and len(free) == 1:
            ordered[here], ordered[free[0]] = ordered[free[0]], question
    others = iter([each for each in questions if ordered.index(each) not in fitting.get(each, ())])
    return [each if place in fitting.get(each, ()) else next(others) for place, each in enumerate(ordered)]


def _sample(contents: Contents, source: FileQuestion) -> list[str]:
    answers = (answer for attempt in contents.attempts for answer in attempt.answers)
    return list(
        islice((each.text for each in answers if each.question is source and each.text.strip()), SAMPLE)
    )


def _recognises(question: Question, texts: list[str], language: str) -> bool:
    """An answer that names an option, or that earns credit."""
    key = key_of(question)
    stored = AnswerReader(key).stored
    known = sum(stored(text) != text or bool(key.score(text, language).credit) for text in texts)
    return known >= FITTING * len(texts) > 0
