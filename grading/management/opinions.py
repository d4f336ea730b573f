"""A language model's opinions of a spreadsheet's answers. Each is asked for once, and kept in the file."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal

from django.conf import settings
from django.core.management.base import CommandError

from courses.formats.answer_sheet import OPINION, OPINION_TICKS, AnswerSheet
from courses.formats.rubric_cells import join_ticks
from courses.formats.sheet_questions import SheetAnswer, SheetQuestion
from courses.formats.table import Cell
from grading.management.sheets import SheetCommand, question_of
from grading.opinions.labels import FAULT_LABELS
from grading.scoring.equality import equality_key
from grading.scoring.exact import answer_keys
from grading.scoring.opinion.asking import Opinion, ask_each
from grading.scoring.opinion.client import ChatClient
from grading.scoring.opinion.server import ChatError, ChatServer, Fault, Usage
from grading.scoring.types import QuestionInput

ASK_HELP = "send the answers that have no opinion to the language model at SHORTMARK_LLM_URL"
MOST_ROWS_NAMED = 5


def ask_model(command: SheetCommand, sheet: AnswerSheet, language: str, case_sensitive: bool) -> AnswerSheet:
    """The sheet with every opinion that could be had. Notes say what that took, and what failed."""
    if not settings.CHAT_SERVER:
        raise CommandError("--ask-model needs a server. Set SHORTMARK_LLM_URL and SHORTMARK_LLM_MODEL.")
    with command.bar("Asking the model", unit=" answers") as bar:
        asker = SheetAsker(settings.CHAT_SERVER, language, case_sensitive, bar.update)
        questions = [each if each.key else asker.with_opinions(each) for each in sheet.questions]
    for line in asker.notes():
        command.note(line)
    return replace(sheet, questions=questions)


class SheetAsker:
    def __init__(
        self, server: ChatServer, language: str, case_sensitive: bool, progress: Callable[[], object]
    ) -> None:
        self.client, self.language, self.case_sensitive = ChatClient(server), language, case_sensitive
        self.progress = progress
        self.usages: list[Usage] = []
        self.failed_rows: dict[Fault, list[int]] = defaultdict(list)
        self.outage: Fault | None = None

    def with_opinions(self, question: SheetQuestion) -> SheetQuestion:
        """Equal answers share one. Nobody asks about a blank, or an answer that equals a reference."""
        its_input = question_of(question, self.case_sensitive)
        settled = {"", *(equality_key(each.text, self.case_sensitive) for each in question.references)}
        pairs = list(zip(answer_keys(its_input), question.answers, strict=True))
        given = {key: answer for key, answer in pairs if answer.opinion is not None}
        lacking = {key: answer for key, answer in pairs if key not in given and key not in settled}
        replies = self.replies(its_input, [answer.text for answer in lacking.values()])
        faults = {}
        for (key, answer), reply in zip(lacking.items(), replies, strict=True):
            if isinstance(reply, ChatError):
                faults[key] = reply.fault
            else:
                points = min(Decimal(f"{reply.credit * float(question.max_score):.3f}"), question.max_score)
                ticks = reply.ticked if question.rubric else None
                given[key] = replace(answer, opinion=points, opinion_ticks=ticks)
        for key, answer in pairs:
            if key in faults:
                self.failed_rows[faults[key]].append(answer.row)
        return replace(question, answers=[sharing(answer, given.get(key)) for key, answer in pairs])

    def replies(self, question: QuestionInput, texts: list[str]) -> Iterator[Opinion | ChatError]:
        if self.outage:
            yield from [ChatError(self.outage)] * len(texts)
            return
        for _, reply in ask_each(self.client, question, self.language, texts):
            self.usages.append(reply.usage)
            self.progress()
            if isinstance(reply, ChatError) and reply.fault.is_of_the_server:
                self.outage = reply.fault
            yield reply

    def notes(self) -> Iterator[str]:
        calls, tokens_in, tokens_out = (sum(each[at] for each in self.usages) for at in range(3))
        yield f"Answers sent to the model: {calls}. Tokens: {tokens_in} in, {tokens_out} out."
        for fault, rows in self.failed_rows.items():
            named = ", ".join(map(str, sorted(rows)[:MOST_ROWS_NAMED]))
            more = f" and {len(rows) - MOST_ROWS_NAMED} more" if len(rows) > MOST_ROWS_NAMED else ""
            where = f"Rows {named}{more}" if len(rows) > 1 else f"Row {named}"
            yield f"{where}: No opinion, so the suggestion is the local one. {FAULT_LABELS[fault]}"


def sharing(answer: SheetAnswer, equal: SheetAnswer | None) -> SheetAnswer:
    if answer.opinion is not None or not equal:
        return answer
    return replace(answer, opinion=equal.opinion, opinion_ticks=equal.opinion_ticks)


def opinion_columns(sheet: AnswerSheet) -> tuple[list[str], dict[int, tuple[Cell, ...]]]:
    """Their headers, as the file spells those that it has, and each answer's cells."""
    names = [OPINION, OPINION_TICKS] if any(each.rubric for each in sheet.questions) else [OPINION]
    headers = [name if (at := sheet.table.find(name)) is None else sheet.table.header[at] for name in names]
    cells: dict[int, tuple[Cell, ...]] = {}
    for answer in (answer for question in sheet.questions for answer in question.answers):
        ticks = "" if answer.opinion_ticks is None else join_ticks(answer.opinion_ticks)
        cells[answer.index] = (answer.opinion, ticks)[: len(names)]
    return headers, cells
