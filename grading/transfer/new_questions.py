"""A file's question as a new, unsaved one, or why it cannot be one."""

from decimal import Decimal

from courses.formats import contents as files
from courses.formats.messages import Message, gettext_noop, say
from courses.models import Assignment, Question, Step
from courses.models.assignments import MAX_TEXT, Kind
from courses.points import CENT, MAX_POINTS, round_points
from grading.scoring.keys import Key
from grading.transfer.plan_people import TOO_LONG

MAX_WORD_LIMIT = 32_767


def fault_of(source: files.FileQuestion) -> Message | None:
    rows = [*source.references, *(source.key.rows if source.key else ())]
    for text in (source.text, *(row.text for row in rows)):
        if len(text) > MAX_TEXT:
            return say(TOO_LONG, text=text, limit=MAX_TEXT)
    if not source.text:
        return say(gettext_noop("The question is empty."))
    if (source.points or 0) > MAX_POINTS:
        template = gettext_noop("“%(name)s” is worth more than %(limit)s points.")
        return say(template, name=source.text, limit=MAX_POINTS)
    return None


def new_question(
    source: files.FileQuestion, key: Key | None, assignment: Assignment, position: int, points: Decimal
) -> Question:
    question = Question(
        assignment=assignment,
        position=position,
        text=source.text,
        points=max(round_points(points), CENT),
        step=source.step.lower() if source.step.lower() in Step.values else Step.HALF,
        word_limit=None if key else source.word_limit and min(source.word_limit, MAX_WORD_LIMIT),
        case_sensitive=source.case_sensitive,
        is_code=source.is_code,
        kind=key.kind if key else Kind.WRITTEN,
        key=key and key.to_json(),
    )
    if source.is_worth_nothing:
        question.make_void()
    return question
