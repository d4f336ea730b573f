"""Which assignment and question each question of a file becomes. What is new is built, but not saved."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from decimal import Decimal

from django.utils.translation import gettext as _

from courses.formats import contents as files
from courses.formats.cells import FileReference, without_stop
from courses.formats.key_cells import FileKind
from courses.formats.messages import Message, gettext_noop, say
from courses.models import Assignment, Question, Reference, Step
from courses.models.assignments import MAX_TEXT, Kind
from courses.points import CENT, MAX_POINTS, round_points
from grading.keys.files import visible_text
from grading.keys.stored import key_of
from grading.scoring.keys import Key
from grading.transfer.choices import NEW, Choices
from grading.transfer.earlier_imports import title_from
from grading.transfer.plan_keys import checked_key, is_same_key, references_of
from grading.transfer.plan_people import TOO_LONG
from grading.transfer.plan_points import guess_points, highest_marks
from grading.transfer.plan_rubrics import RubricPlan, plan_rubric
from grading.transfer.targets import MAX_COMPARED, Targets, is_worded_otherwise, likeness

MAX_WORD_LIMIT = 32_767
SIMILAR = 0.7  # a new question's likeness to one in the course, above which the preview points it out


@dataclass(slots=True)
class QuestionPlan:
    key: str
    source: files.FileQuestion
    question: Question
    highest_mark: Decimal
    has_reference: bool  # in the file or in the course
    references: list[Reference] = field(default_factory=list)  # those to add
    rubric: RubricPlan = field(default_factory=RubricPlan)
    remark: str = ""  # about its kind or its key
    match_remark: str = ""  # about the question in the course that it is, or may be
    has_new_points: bool = False


def is_short_answer(source: files.FileQuestion, contents: files.Contents) -> bool:
    """An LMS has no other kind for a short text, so its author may have wanted either of ours."""
    return contents.table is None and source.key is not None and source.key.kind == FileKind.EXACT


def plan_questions(
    targets: Targets, contents: files.Contents, choices: Choices, name: str, skipped: list[Message]
) -> list[QuestionPlan]:
    groups: dict[str, list[files.FileQuestion]] = defaultdict(list)
    answer_keys = {source: checked_key(source, targets.course.language) for source in contents.questions}
    for source in contents.questions:
        cause = answer_keys[source][1]
        if fault := _fault(source):
            skipped.append(fault)
        elif cause and source.key and source.key.kind == FileKind.CHOICE and not contents.attempts:
            template = gettext_noop("The options of “%(name)s” cannot be used. %(cause)s")
            skipped.append(say(template, name=source.text, cause=cause))
        else:
            groups[source.assignment[:200]].append(source)
    highest = highest_marks(contents)
    guesses = guess_points(contents, highest)
    plans, taken = [], set()
    for title, sources in groups.items():
        is_alone = len(groups) == 1
        title = (choices.title if is_alone else "") or title or title_from(name)
        assignment = targets.find(title, sources, choices.assignment if is_alone else "")
        existing = {str(each.pk): each for each in assignment.questions.all()} if assignment.pk else {}
        position = len(existing)
        found = targets.matches(sources, assignment)
        unmatched = [each for each in existing.values() if each not in found][: MAX_COMPARED // len(sources)]
        for source, match in zip(sources, found, strict=True):
            key = targets.keys[source]
            chosen = choices.targets.get(key)
            answer_key, cause = answer_keys[source]
            if choices.short_answers == Kind.WRITTEN and is_short_answer(source, contents):
                answer_key, cause = None, ""
            question = None if chosen == NEW else existing.get(chosen or "", match)
            if question is None or question.pk in taken:
                position += 1
                points = source.points or Decimal(choices.points.get(key) or guesses.get(source, 1))
                question = _new_question(source, answer_key, assignment, position, points)
            else:
                taken.add(question.pk)
            plan = QuestionPlan(key, source, question, round_points(highest[source]), False)
            plan.remark = _remark(plan, answer_key, cause, bool(contents.attempts))
            plan.match_remark = _match_remark(source, question, unmatched)
            if question.has_key:
                plan.has_reference = True
                if source.rubric:
                    template = gettext_noop(
                        "The rubric of “%(name)s” is left out, since an answer key marks it."
                    )
                    skipped.append(say(template, name=source.text))
                source = replace(source, rubric=None)
            else:
                _plan_references(plan, references_of(source, skipped), choices.references.get(key, ""))
            plan.rubric = plan_rubric(source, question, skipped)
            plans.append(plan)
    return plans


def _match_remark(source: files.FileQuestion, question: Question, unmatched: list[Question]) -> str:
    if question.pk:
        remark = _("It is taken for this question in the course, whose words stay: “%(text)s”")
        return (
            remark % {"text": visible_text(question.text)[:400]}
            if is_worded_otherwise(source, question)
            else ""
        )
    closest = max(unmatched, key=lambda each: likeness(source.text, each.text), default=None)
    if closest and likeness(source.text, closest.text) >= SIMILAR:
        remark = _("It is much like question %(number)s. If they are the same, import it as that question.")
        return remark % {"number": closest.position}
    return ""


def _remark(plan: QuestionPlan, key: Key | None, cause: str, has_answers: bool) -> str:
    question = plan.question
    if not question.pk and plan.source.is_worth_nothing:
        return _("It is worth 0 points in the file, so it is imported as void: it counts for no one.")
    if not question.pk and cause:
        return _("Its answer key cannot be used, so it becomes a written question.") + f" {cause}"
    if not question.pk and key and plan.source.heading:
        return _("The report does not give partial credit. Check the answer key after the import.")
    if question.pk and key and not question.has_key:
        return _("It has an answer key in the file, but stays a written question.")
    if not (question.pk and question.has_key) or plan.source.heading:
        return ""
    # A report's right answer only repeats part of the key.
    differs = (
        not is_same_key(key, key_of(question)) if key else bool(plan.source.references and not has_answers)
    )
    if differs:
        return _("The file’s answer key differs. The one in the course stays.")
    return ""


def _fault(source: files.FileQuestion) -> Message | None:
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


def _new_question(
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


def _plan_references(plan: QuestionPlan, references: list[FileReference], confirmed: str) -> None:
    """A reference that is already there keeps its credit."""
    known = (
        {without_stop(each.text) for each in plan.question.references.all()} if plan.question.pk else set()
    )
    plan.has_reference = bool(known or references or plan.source.is_worth_nothing)
    wanted = [(each.text, round_points(each.credit * 100, Decimal(1))) for each in references]
    if confirmed and not plan.has_reference:
        wanted.append((confirmed, Decimal(100)))
    added = set()
    for text, percent in wanted:
        if without_stop(text) not in known and text not in added:
            added.add(text)
            plan.references.append(Reference(question=plan.question, text=text, percent=int(percent)))
