"""Which assignment and question each question of a file becomes. What is new is built, but not saved."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from decimal import Decimal

from courses.formats import contents as files
from courses.formats.cells import FileReference, without_stop
from courses.formats.key_cells import FileKind
from courses.formats.messages import Message, gettext_noop, say
from courses.models import Question, Reference
from courses.models.assignments import Kind
from courses.points import round_points
from grading.transfer.choices import NEW, Choices
from grading.transfer.earlier_imports import title_from
from grading.transfer.new_questions import fault_of, new_question
from grading.transfer.plan_keys import checked_key, references_of
from grading.transfer.plan_points import guess_points, highest_marks
from grading.transfer.plan_rubrics import RubricPlan, plan_rubric
from grading.transfer.question_remarks import kind_remark, match_remark
from grading.transfer.targets import MAX_COMPARED, Targets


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
    becomes_void: bool = False  # though it is in the course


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
        if fault := fault_of(source):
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
                question = new_question(source, answer_key, assignment, position, points)
            else:
                taken.add(question.pk)
            plan = QuestionPlan(key, source, question, round_points(highest[source]), False)
            plan.remark = kind_remark(source, question, answer_key, cause, bool(contents.attempts))
            plan.match_remark = match_remark(source, question, unmatched)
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
