"""What a file's answer keys, and its marks for questions with a key, become."""

import re
from decimal import Decimal
from functools import cache, partial

from django.utils.translation import gettext

from courses.formats.cells import FileReference, plain
from courses.formats.contents import FileAnswer, FileQuestion
from courses.formats.key_cells import FileKind, Setting
from courses.formats.messages import Message, gettext_noop, say
from courses.models import Question
from grading.keys.files import AnswerReader, key_for_file, key_from_file
from grading.keys.marking import points_for
from grading.keys.stored import key_of
from grading.scoring.keys import ChoiceKey, InvalidKey, Key


def checked_key(source: FileQuestion, language: str) -> tuple[Key | None, str]:
    """The file's key, or why it cannot be used."""
    try:
        return key_from_file(source.key, language) if source.key else None, ""
    except InvalidKey as error:
        return None, gettext(error.template) % error.params


def is_same_key(one: Key, other: Key) -> bool:
    if isinstance(one, ChoiceKey) and isinstance(other, ChoiceKey):  # an LMS shuffles and rounds
        return one.several == other.several and _credits(one) == _credits(other)
    return key_for_file(one) == key_for_file(other)


def _credits(key: ChoiceKey) -> dict[str, float]:
    return {each.text: round(each.credit, 2) for each in key.options}


def references_of(source: FileQuestion, skipped: list[Message]) -> list[FileReference]:
    """For a question that is written in the course, whatever it is in the file."""
    if not source.key:
        return source.references
    if source.key.kind in (FileKind.CHOICE, FileKind.TRUE_FALSE):
        return source.references or [row for row in source.key.rows if row.credit == 1]
    references = []
    for row in source.key.rows:
        text = row.text
        if source.key.kind == FileKind.NUMBER:
            text = f"{text.partition('±')[0].strip()} {source.key.unit}".strip()
        elif Setting.WILDCARDS in source.key.settings:
            parts = re.split(r"(?<!\\)\*", text)
            text = " ".join(" ".join(parts).replace("\\*", "*").split())
            if text and len(parts) > 1:
                template = gettext_noop(
                    "In “%(name)s”, the pattern “%(pattern)s” becomes the reference “%(text)s”."
                )
                skipped.append(say(template, name=source.text, pattern=row.text, text=text))
        if text:
            references.append(FileReference(text, min(row.credit, Decimal(1))))
    return references


class KeyedAnswers:
    """The answers of a file to one question with a key."""

    def __init__(self, question: Question, language: str) -> None:
        self.question = question
        self.stored_text = AnswerReader(key := key_of(question)).stored
        self._score = cache(partial(key.score, language=language))

    def points(self, text: str) -> Decimal | None:
        return points_for(self.question, self._score(text).credit)


def mark_to_import(
    answer: FileAnswer,
    points: Decimal | None,
    by_key: Decimal | None,
    has_other_mark: bool,
    skipped: list[Message],
) -> Decimal | None:
    """A mark that the key gives too is left to the key, so that it follows a correction."""
    if answer.is_key_mark:
        if points is not None and points != by_key:
            template = gettext_noop(
                "The mark %(text)s is left out, since an answer key gave it. "
                "To import it, empty its mark_kind."
            )
            skipped.append(say(template, answer.row, text=plain(points)))
        if answer.comment:
            template = gettext_noop("The comment “%(text)s” is left out, since its answer has no mark.")
            skipped.append(say(template, answer.row, text=answer.comment))
        return None
    if points == by_key and not (answer.comment or answer.is_by_hand or has_other_mark):
        return None
    return points
