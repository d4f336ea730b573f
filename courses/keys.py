"""What a student may know of an answer key. `grading` reads the key, and replies to these signals."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from django.dispatch import Signal

from courses.models.assignments import Kind, Question
from courses.models.people import Course

ID = re.compile(r"^\[[a-z0-9]{1,12}\] ")  # at the start of a stored line

# question: the receiver replies with its key, as an object of `grading.scoring.keys`.
read_key = Signal()
# text, language: the receiver replies with the ways to read that number.
read_number = Signal()
# course, language: the receiver replies with how many marks the keys would change in that language.
count_key_changes = Signal()


class ShownOption(NamedTuple):
    id: str
    text: str  # Markdown


class AnswerLine(NamedTuple):
    text: str
    is_option: bool  # otherwise it came from the student, and is not Markdown


def _reply(signal: Signal, **arguments: object) -> Any:
    [(_, reply)] = signal.send(None, **arguments)
    return reply


def options_for(question: Question, enrolment_id: int | None) -> list[ShownOption]:
    """A choice's options, in the order that this student sees."""
    options = _reply(read_key, question=question).options_for(f"{enrolment_id} {question.pk}")
    return [ShownOption(option.id, option.text) for option in options]


def allows_several(question: Question) -> bool:
    return bool(question.key and question.key.get("several"))


def takes_a_unit(question: Question) -> bool:
    return bool(question.key and question.key.get("unit"))


def text_of_choice(question: Question, option_ids: Collection[str]) -> str:
    """What a draft or an answer stores for these options."""
    return _reply(read_key, question=question).answer_text(option_ids)


def chosen_ids(question: Question, text: str) -> list[str]:
    """The reverse of `text_of_choice`, without the options that were removed since."""
    key = _reply(read_key, question=question)
    return [option.id for line in text.split("\n") for option in key.chosen(line) or []]


def lines_of_choice(question: Question, text: str) -> list[AnswerLine]:
    """Without their ids."""
    key, lines = _reply(read_key, question=question), []
    for line in text.splitlines():
        if chosen := key.chosen(line):
            lines.append(AnswerLine(chosen[0].text, is_option=True))
        else:  # the option was removed, or a file gave other text
            lines.append(AnswerLine(ID.sub("", line), is_option=False))
    return lines


def shown_text(question: Question, text: str) -> str:
    """An answer as people read it: a choice has one option on each line."""
    if question.kind != Kind.CHOICE:
        return text
    return "\n".join(line.text for line in lines_of_choice(question, text))


def readings_of(text: str, language: str) -> list[str]:
    """How a number is read: one way, two if it is ambiguous, or none."""
    return _reply(read_number, text=text, language=language)


def marks_changed_by(course: Course, language: str) -> int:
    """The language decides how a number such as 1,200 is read."""
    return _reply(count_key_changes, course=course, language=language)
