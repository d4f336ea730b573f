"""Fills a site through the code of commit cda1819, and prints how to find what it made.

The imports are that commit's, so this file never follows a change in today's code.
"""

import json
from datetime import timedelta
from decimal import Decimal

from shortmark.readiness import load_settings

load_settings()

from courses.actions import assignments, drafts, invitations, questions, slips  # noqa: E402
from courses.forms.answers import Entry, Sheet  # noqa: E402
from django.test import Client  # noqa: E402
from django.utils import timezone  # noqa: E402
from grading.actions import allocations, corrections, finishing, marks, regrades, release  # noqa: E402
from grading.actions import spot_checks as checks  # noqa: E402
from grading.scope import Scope  # noqa: E402

from courses.models import Enrolment, LateText  # noqa: E402
from grading.models import Mark, MarkKind, Upload  # noqa: E402
from grading.pipeline.trials import try_answers  # noqa: E402
from grading.pipeline.work import work_until_idle  # noqa: E402
from grading.transfer.actions import receive  # noqa: E402
from shortmark.server.first_start import create_accounts  # noqa: E402
from tests.cast import add_answer, add_answers, add_mark, add_question, build_cast  # noqa: E402

CAUSES = ["The sun", "Warm air", "The wind", "Heat", "Dry weather", "Sunlight", "A hot day", "The breeze"]
EFFECTS = ["evaporates it", "turns it into vapour", "lifts water into the air", "dries it", "makes it a gas"]


def mark_with_history(cast):
    """Marked, marked again with a saved comment, and then changed with the question's points."""
    user, question = cast.instructor.user, cast.question
    saved = question.saved_comments.create(text="Say where the water goes.", deduction=Decimal("0.5"))
    question.saved_comments.create(text="No longer offered.", is_retired=True)
    add_mark(cast.answer, 1, cast.assistant.user, comment="A first thought.")
    mark = Mark(answer=cast.answer)
    mark.compose(Decimal(2), "Presque : l’eau s’évapore. 水", [saved])
    marks.save_marks([mark], user)
    question.points = Decimal(4)
    questions.edit_question(question, [], "scale", user)
    add_mark(add_answer(question, cast.classmate, "It sinks."), 0, user, kind=MarkKind.ACCEPTED)


def check_and_accept(cast, scope):
    """One spot check that ended, with its rest accepted."""
    user = cast.instructor.user
    check = checks.start_check(scope, 10, 20)
    for drawn in check.sample.select_related("answer__question"):
        checks.judge(drawn, user, drawn.points, "Checked.")
    check.refresh_from_db()
    finishing.accept_rest(scope, check, user)
    return check


def leave_work_waiting(cast):
    """A draft, late text, answers to score, an import and a mail."""
    now = timezone.now()
    later = cast.course.assignments.create(title="Later", opens_at=now, due_at=now + timedelta(days=9))
    question = add_question(later, "Why does ice float?", "Ice is less dense than water.")
    sheet = Sheet(cast.student.user_id, "page", 1, {question.pk: Entry("Half a thou", 0)}, "")
    drafts.receive(later, cast.student, sheet, now, hand_in=False)
    assignments.grant_extension(later, cast.student, None, 15)
    LateText.objects.create(submission=cast.submission, question=cast.question, text="Late.", arrived_at=now)
    add_answers(question, ["It is lighter than water.", "It has air in it."])
    rows = "question,reference,student,answer,score,max_score\nWhat is H2O?,Water,Waiting Pupil,water,1,1\n"
    upload = receive(cast.course, cast.instructor.user, "waiting.csv", rows.encode())
    Upload.objects.filter(pk=upload.pk).update(state=Upload.State.WAITING)
    invited = Enrolment.objects.create(course=cast.course, name="Invited", email="invited@example.org")
    invitations.mail_invitations(cast.course, Enrolment.objects.filter(pk=invited.pk))
    return later


def session_of(person):
    client = Client()
    client.force_login(person.user)
    return client.cookies["sessionid"].value


def fill():
    create_accounts(with_sample=True)
    cast = build_cast()
    assignment, user = cast.assignment, cast.instructor.user
    second = add_question(assignment, "Why does washing dry?", "The water in it evaporates.")
    void = add_question(assignment, "A faulty question", "None")
    texts = [f"{cause} {effect}." for cause in CAUSES for effect in EFFECTS]
    pupil = add_answers(cast.question, texts)[0].submission.enrolment
    add_answers(second, texts)
    mark_with_history(cast)
    corrections.set_outcome(void, "void")
    corrections.mute_flags(second, ["keywords", "hedge", "echo", "changed-word", "swapped"])
    corrections.make_reference(cast.answer, 80)
    allocations.allocate(assignment, cast.assistant, second, "")
    try_answers(cast.question, user, ["It does not evaporate."])
    work_until_idle()
    check = check_and_accept(cast, Scope.of(assignment, cast.question))
    open_check = checks.start_check(Scope.of(assignment, second), 10, 20)
    release.release(assignment, 30)
    assignment.refresh_from_db()
    regrades.ask(cast.answer, "I said that it turns into vapour.")
    slips.issue_slips(cast.course, Enrolment.objects.filter(pk=pupil.pk))
    later = leave_work_waiting(cast)
    return {
        "sessions": {"instructor": session_of(cast.instructor), "student": session_of(cast.student)},
        "course": cast.course.pk,
        "assignment": assignment.pk,
        "later": later.pk,
        "question": cast.question.pk,
        "second": second.pk,
        "answer": cast.answer.pk,
        "regrade": cast.answer.regrade.pk,
        "checks": [check.pk, open_check.pk],
    }


if __name__ == "__main__":
    print(json.dumps(fill()))
