"""Make the plan for a file: once for the preview, and afresh for the import."""

from courses.formats import contents as files
from courses.formats.cells import plain
from courses.formats.messages import gettext_noop, say
from courses.points import CENT, round_points
from grading.models import Upload
from grading.transfer.choices import Choices
from grading.transfer.plan import Plan
from grading.transfer.plan_answers import plan_answers
from grading.transfer.plan_grades import join_marks
from grading.transfer.plan_people import plan_people
from grading.transfer.plan_questions import plan_questions
from grading.transfer.plan_roster import plan_roster
from grading.transfer.plan_subsets import without_mixed_papers
from grading.transfer.plan_unnamed import plan_unnamed
from grading.transfer.targets import Targets

MAX_LMS_MAXIMUM = 99_999


def make_plan(upload: Upload, contents: files.Contents, choices: Choices) -> Plan:
    course, skipped, people = upload.course, list(contents.skipped), {}
    if not contents.attempts:
        people = plan_roster(course, contents.people, choices, skipped)
    elif not contents.is_anonymous:
        people = plan_people(course, contents, skipped)
    targets = Targets(
        course, contents, {at: each.enrolment.pk for at, each in people.items() if each.enrolment}
    )
    if contents.layout == files.Layout.MOODLE_GRADES:
        contents, questions = join_marks(targets, people, choices.assignment, skipped)
    else:
        questions = plan_questions(targets, contents, choices, upload.name, skipped)
    unnamed = ""
    if contents.is_anonymous:
        people, unnamed = plan_unnamed(targets, questions, choices.unnamed)
    plan = Plan(upload, contents, choices, targets, list(people.values()), questions, skipped)
    plan.notes, plan.unnamed = list(contents.notes), unnamed
    plan.attempts = [(student, contents.attempts[at]) for at, student in people.items() if contents.attempts]
    plan.attempts = without_mixed_papers(plan.attempts, questions, skipped)
    plan_answers(plan)
    _plan_lms_maxima(plan)
    skipped.sort(key=lambda message: message.row or 0)
    return plan


def _plan_lms_maxima(plan: Plan) -> None:
    """One that is set already may be the instructor's own, so it stays."""
    contents = plan.contents
    stated = {
        id(each.question.assignment): (
            each.question.assignment,
            contents.lms_maxima.get(each.source.assignment),
        )
        for each in plan.questions
    }
    in_gradebook = {column.title: column.points for column in contents.grade_columns}
    titled = [(each, in_gradebook.get(each.title)) for each in plan.targets.assignments]
    for assignment, maximum in [*stated.values(), *titled]:
        if maximum and CENT <= maximum <= MAX_LMS_MAXIMUM and assignment.lms_maximum is None:
            plan.lms_maxima.append((assignment, round_points(maximum)))
            template = gettext_noop(
                "In the LMS, “%(name)s” is out of %(points)s. Grade files are scaled to that."
            )
            plan.notes.append(say(template, name=assignment.title, points=plain(round_points(maximum))))
