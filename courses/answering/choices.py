"""A choice's options as inputs.

An answer is stored as one line for each chosen option. Each input's value is that line, so a page saves a
choice like any other text, and a save reads no key.
"""

from dataclasses import dataclass

from courses import keys
from courses.models import Question


@dataclass(frozen=True)
class OptionInput:
    id: str
    label: str  # inline Markdown
    line: str
    is_chosen: bool


@dataclass(frozen=True)
class Choice:
    options: list[OptionInput]  # in this student's order
    allows_several: bool
    other_lines: list[str]  # plain text that names no option: it was removed, or came from a file


def choice_of(question: Question, enrolment_id: int | None, text: str) -> Choice:
    stored, other_lines = {}, []
    for line in filter(None, text.split("\n")):
        if ids := keys.chosen_ids(question, line):
            stored[ids[0]] = line
        else:
            other_lines.append(keys.shown_text(question, line))
    options = []
    for option in keys.options_for(question, enrolment_id):
        # A chosen option keeps its line when its wording is corrected, so the answer stays the same.
        line = stored.get(option.id) or keys.text_of_choice(question, [option.id])
        options.append(OptionInput(option.id, option.text, line, option.id in stored))
    return Choice(options, keys.allows_several(question), other_lines)
