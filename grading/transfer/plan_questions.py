"""Which assignment and question each question of a file becomes. What is new is built, but not saved."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import lru_cache

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from courses.formats import contents as files
from courses.formats.cells import FileReference
from courses.formats.key_cells import FileKind
from courses.formats.messages import Message, gettext_noop, say
from courses.models import Answer, Assignment, Course, Question, Reference, Step
from courses.models.assignments import MAX_TEXT, Kind
from courses.models.figures import figure_names
from courses.points import CENT, MAX_POINTS, round_points
from grading.keys.files import loosely, visible_text
from grading.keys.stored import key_of
from grading.scoring.keys import Key
from grading.scoring.rubric.items import ItemInput, Rubric, most_points
from grading.transfer.choices import NEW, Choices, question_keys
from grading.transfer.plan_keys import checked_key, is_same_key, references_of
from grading.transfer.plan_people import TOO_LONG
from grading.transfer.plan_rubrics import RubricPlan, plan_rubric

MAX_WORD_LIMIT = 32_767
_ONLY_A_NUMBER = re.compile(r"[^\W\d]{0,12} ?\d{1,3}")  # "Response 2", "Q2"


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


class Targets:
    """The course's assignments, as places for a file's questions."""

    def __init__(self, course: Course) -> None:
        self.course = course
        answers = Answer.objects.filter(question__assignment=OuterRef("pk"))
        self.assignments = list(course.assignments.prefetch_related("questions__references"))
        self._answered = set(course.assignments.filter(Exists(answers)).values_list("pk", flat=True))

    def find(self, title: str, sources: list[files.FileQuestion], chosen: str) -> Assignment:
        """The chosen assignment, or else one that the file plainly belongs to, or else a new one."""
        if chosen:
            found = [each for each in self.assignments if str(each.pk) == chosen]
        else:
            namesakes = [each for each in self.assignments if _alike(each.title) == _alike(title)]
            found = [each for each in namesakes if any(matches(sources, each))]
            # As when the questions came first, in a file of their own. A numbered column would fit any.
            if not any(_ONLY_A_NUMBER.fullmatch(source.text) for source in sources):
                unanswered = [each for each in self.assignments if each.pk not in self._answered]
                found = found or [each for each in unanswered if _fits(sources, each)]
        return found[-1] if found else Assignment(course=self.course, title=title)


def _fits(sources: list[files.FileQuestion], assignment: Assignment) -> bool:
    pairs = zip(sources, matches(sources, assignment), strict=True)
    return all(match and source.points in (None, match.points) for source, match in pairs)


def _alike(text: str) -> str:
    return " ".join(text.casefold().split())


def matches(sources: list[files.FileQuestion], assignment: Assignment) -> list[Question | None]:
    """For each, the assignment's question with its text; or, where it has only a number, with that number."""
    existing = list(assignment.questions.all()) if assignment.pk else []
    by_text: dict[str, list[Question]] = defaultdict(list)
    for question in reversed(existing):
        by_text[_alike(question.text)].append(question)
    found = [same.pop() if (same := by_text[_alike(source.text)]) else None for source in sources]
    if None in found:
        _match_by_visible_text(sources, existing, found)
    if any(found) or len(sources) != len(existing):
        return found
    return [
        each if _ONLY_A_NUMBER.fullmatch(source.text) else None
        for source, each in zip(sources, existing, strict=True)
    ]


def _match_by_visible_text(
    sources: list[files.FileQuestion], existing: list[Question], found: list[Question | None]
) -> None:
    """A report has a question's words without their formatting."""
    taken = set(found)
    by_text: dict[str, list[Question]] = defaultdict(list)
    for question in existing:
        if question not in taken:
            for form in _forms(question.text):
                by_text[form].append(question)
    for place, source in enumerate(sources if by_text else []):
        forms = [] if found[place] else [*_forms(source.heading), *_forms(source.text)]
        figures = figure_names(source.text)
        for question in (each for form in forms for each in by_text[form]):
            # Two figures may have one description.
            if question not in taken and not (figures and figure_names(question.text) - figures):
                found[place] = question
                taken.add(question)
                break


@lru_cache(maxsize=4096)
def _forms(text: str) -> tuple[str, ...]:
    return tuple(filter(None, [loosely(text), loosely(visible_text(text))]))


def is_short_answer(source: files.FileQuestion, contents: files.Contents) -> bool:
    """An LMS has no other kind for a short text, so its author may have wanted either of ours."""
    return contents.table is None and source.key is not None and source.key.kind == FileKind.EXACT


def plan_questions(
    targets: Targets, contents: files.Contents, choices: Choices, name: str, skipped: list[Message]
) -> list[QuestionPlan]:
    keys = dict(zip(contents.questions, question_keys(contents.questions), strict=True))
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
    highest: dict[files.FileQuestion, Decimal] = defaultdict(Decimal)
    for answer in (answer for attempt in contents.attempts for answer in attempt.answers):
        if answer.score and answer.score <= MAX_POINTS:
            highest[answer.question] = max(highest[answer.question], answer.score)
    share = (contents.max_total or Decimal(0)) / max(len(keys), 1)
    plans, taken = [], set()
    for title, sources in groups.items():
        is_alone = len(groups) == 1
        title = (choices.title if is_alone else "") or title or title_from(name)
        assignment = targets.find(title, sources, choices.assignment if is_alone else "")
        existing = {str(each.pk): each for each in assignment.questions.all()} if assignment.pk else {}
        position = len(existing)
        for source, match in zip(sources, matches(sources, assignment), strict=True):
            key = keys[source]
            chosen = choices.targets.get(key)
            answer_key, cause = answer_keys[source]
            if choices.short_answers == Kind.WRITTEN and is_short_answer(source, contents):
                answer_key, cause = None, ""
            question = None if chosen == NEW else existing.get(chosen or "", match)
            if question is None or question.pk in taken:
                position += 1
                guess = max(Decimal(math.ceil(highest[source])), _rubric_total(source))
                guess = guess or min(share, MAX_POINTS) or Decimal(2)
                points = source.points or Decimal(choices.points.get(key) or guess)
                question = _new_question(source, answer_key, assignment, position, points)
            else:
                taken.add(question.pk)
            plan = QuestionPlan(key, source, question, round_points(highest[source]), False)
            plan.remark = _remark(plan, answer_key, cause, bool(contents.attempts))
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


def _remark(plan: QuestionPlan, key: Key | None, cause: str, has_answers: bool) -> str:
    question = plan.question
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


def _rubric_total(source: files.FileQuestion) -> Decimal:
    """What its adding items are worth together, for a file that does not give the question's points."""
    if not source.rubric:
        return Decimal(0)
    items = [
        ItemInput(number, each.text, each.points, each.group)
        for number, each in enumerate(source.rubric.items)
    ]
    rubric = Rubric(items, Decimal(MAX_POINTS), source.rubric.caps)
    return most_points(rubric) if rubric.adds_points else Decimal(0)


def title_from(file_name: str) -> str:
    """Without the "(1)" that a browser adds to a second download."""
    title = re.sub(r" ?(\(\d+\))?(\.\w{3,4})+$", "", file_name).replace("_", " ").strip() or file_name
    return title.capitalize()[:200] if title.islower() else title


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
    return Question(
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


def _plan_references(plan: QuestionPlan, references: list[FileReference], confirmed: str) -> None:
    """A reference that is already there keeps its credit."""
    known = {each.text.strip() for each in plan.question.references.all()} if plan.question.pk else set()
    plan.has_reference = bool(known or references)
    wanted = [(each.text, round_points(each.credit * 100, Decimal(1))) for each in references]
    if confirmed and not plan.has_reference:
        wanted.append((confirmed, Decimal(100)))
    known = {text.replace("\r\n", "\n") for text in known}
    for text, percent in wanted:
        if text not in known:
            known.add(text)
            plan.references.append(Reference(question=plan.question, text=text, percent=int(percent)))
