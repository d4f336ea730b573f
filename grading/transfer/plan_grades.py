"""Join the marks of Moodle's Grades report to the answers that came from its Responses report."""

from dataclasses import replace
from decimal import Decimal

from django.utils.translation import gettext as _

from courses.formats.cells import plain
from courses.formats.contents import Contents, FileQuestion
from courses.formats.messages import FormatError, Message, gettext_noop, say
from courses.models import Answer, Assignment, Question
from courses.points import CENT, MAX_POINTS, round_points
from grading.models import Mark, MarkKind
from grading.transfer.earlier_imports import attempt_key
from grading.transfer.plan_people import PersonPlan
from grading.transfer.plan_questions import QuestionPlan
from grading.transfer.question_remarks import IS_VOID
from grading.transfer.targets import Targets

NO_RESPONSES = gettext_noop(
    "This is Moodle’s Grades report, which has marks but no answers. Import the quiz’s Responses report "
    "first. If its answers are here already, choose their assignment."
)
NOT_IMPORTED = gettext_noop(
    "The answers of this attempt by %(name)s are not here, so its marks are left out."
)


def join_marks(
    targets: Targets, people: dict[int, PersonPlan], chosen: str, skipped: list[Message]
) -> tuple[Contents, list[QuestionPlan]]:
    """The report as if it held the course's answers too."""
    report = targets.contents
    papers = {
        place: targets.earlier.papers.get(attempt_key(each.enrolment.pk, report.attempts[place].time), [])
        for place, each in people.items()
        if each.enrolment
    }
    assignment = _assignment(targets, {pk for paper in papers.values() for pk in paper}, chosen)
    questions = {each.pk: each for each in assignment.questions.all()}
    if not any(pk in questions for paper in targets.earlier.papers.values() for pk in paper):
        papers = dict.fromkeys(papers, _by_position(report, assignment))
    answers = Answer.objects.filter(question__assignment=assignment, is_current=True)
    texts = {row[:2]: row[2] for row in answers.values_list("submission__enrolment", "question", "text")}
    sources: dict[int, FileQuestion] = {}
    attempts = [replace(each, answers=[]) for each in report.attempts]
    for place, student in list(people.items()):
        paper = papers.get(place, [])
        marks = report.attempts[place].answers if len(paper) == len(report.questions) else []
        for mark, pk in zip(marks, paper, strict=False):
            if student.enrolment and (text := texts.get((student.enrolment.pk, pk))) is not None:
                source = sources.setdefault(pk, replace(mark.question, text=questions[pk].text))
                if mark.score and mark.question.points and source.points:  # a random one moves about
                    mark = replace(mark, score=mark.score * source.points / mark.question.points)
                attempts[place].answers.append(replace(mark, question=source, text=text))
        if not attempts[place].answers:
            skipped.append(say(NOT_IMPORTED, student.person.row, name=student.person.label))
            del people[place]
    marks_by_people = Mark.objects.filter(answer__question__in=sources).exclude(kind=MarkKind.KEY)
    marked = set(marks_by_people.values_list("answer__question", flat=True).distinct())
    plans = [_plan(sources[pk], each, pk in marked) for pk, each in questions.items() if pk in sources]
    return replace(report, questions=[each.source for each in plans], attempts=attempts), plans


def _assignment(targets: Targets, question_ids: set[int], chosen: str) -> Assignment:
    for each in reversed(targets.assignments):
        has_these_attempts = any(question.pk in question_ids for question in each.questions.all())
        if str(each.pk) == chosen if chosen else has_these_attempts:
            return each
    raise FormatError(NO_RESPONSES)


def _by_position(report: Contents, assignment: Assignment) -> list[int]:
    """For answers that came another way, so that nothing says which attempt they are."""
    ids = [each.pk for each in assignment.questions.all()]
    if len(ids) != len(report.questions):
        template = gettext_noop("The report has %(count)s questions, and “%(name)s” has %(other)s.")
        raise FormatError(template, count=len(report.questions), name=assignment.title, other=len(ids))
    return ids


def _plan(source: FileQuestion, question: Question, is_marked: bool) -> QuestionPlan:
    """The Responses report gave no points, so this one's are better, unless marks rest on ours."""
    plan = QuestionPlan(f"marks{question.pk}", source, question, Decimal(0), has_reference=True)
    if source.is_worth_nothing and not is_marked:
        plan.remark, plan.becomes_void = _(IS_VOID), True
    points = round_points(source.points or question.points)
    if points == question.points or not CENT <= points <= MAX_POINTS:
        return plan
    words = {"old": plain(question.points), "new": plain(points)}
    if is_marked:
        plan.remark = (
            _("In Moodle it is worth %(new)s. To import its marks, change its points first.") % words
        )
    else:
        plan.remark = _("Its points change from %(old)s to %(new)s, as in Moodle.") % words
        question.points, plan.has_new_points = points, True
    return plan
