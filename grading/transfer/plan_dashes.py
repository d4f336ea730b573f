"""Moodle writes "-" for no answer, which is also what a student types for the minus sign."""

from collections import Counter

from courses.formats.contents import Contents, FileQuestion
from courses.formats.messages import Message, gettext_noop, say
from courses.models import Question
from grading.keys.files import key_for_file
from grading.keys.stored import key_of


def where_dash_is_an_answer(
    contents: Contents, into: dict[FileQuestion, Question], notes: list[Message]
) -> set[FileQuestion]:
    """The questions whose right answer is "-", or which most others answer with a sign."""
    dashes, signs_over_words = set(), Counter[FileQuestion]()
    for attempt in contents.attempts:
        for answer in attempt.answers:
            if answer.may_be_dash:
                dashes.add(answer.question)
            elif answer.text:
                signs_over_words[answer.question] += -1 if any(map(str.isalnum, answer.text)) else 1
    found = set()
    for source, question in into.items():
        if source in dashes and (signs_over_words[source] > 0 or "-" in _right_answers(question)):
            template = gettext_noop(
                "In “%(name)s”, “-” is imported as an answer. Moodle also writes it for a blank, so check."
            )
            notes.append(say(template, name=question.text))
            found.add(source)
    return found


def _right_answers(question: Question) -> list[str]:
    if question.has_key:
        return [row.text.lstrip("\\") for row in key_for_file(key_of(question)).rows]
    return [each.text.strip() for each in question.references.all()] if question.pk else []
