"""Sets up and reads a running site's database, in a process of its own: see `Site.call`."""

import hashlib
import json
import sys
from datetime import timedelta

from shortmark.readiness import load_settings

load_settings()

from django.apps import apps  # noqa: E402
from django.contrib import auth  # noqa: E402
from django.contrib.sessions.backends.db import SessionStore  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.utils import timezone  # noqa: E402

from courses.models import Answer, Assignment, Course, Draft, Enrolment, Role, User  # noqa: E402
from grading.models import Mark, ScoringRequest, Suggestion  # noqa: E402
from tests.cast import add_answers, add_question  # noqa: E402
from tests.services.texts import answer_to, sample_question  # noqa: E402


@transaction.atomic
def new_class(students, markers, questions, early):
    """An open assignment, with everyone signed in. `early` more students have handed in already."""
    course, now = Course.objects.create(title="A large class"), timezone.now()
    assignment = Assignment.objects.create(
        course=course, title="Tonight", opens_at=now - timedelta(days=1), due_at=now + timedelta(hours=1)
    )
    for position in range(questions):
        sample = sample_question(position)
        question = add_question(assignment, sample["text"], sample["references"][0][1])
        add_answers(question, [answer_to(position, -number - 1) for number in range(early)])
    return {
        "assignment": assignment.pk,
        "questions": [question.pk for question in assignment.questions.all()],
        "students": [signed_in(course, Role.STUDENT, number) for number in range(students)],
        "markers": [signed_in(course, Role.ASSISTANT, number) for number in range(markers)],
    }


def signed_in(course, role, number):
    user = User.objects.create(username=f"{role}-{course.pk}-{number}", password="!")
    enrolment = Enrolment.objects.create(course=course, user=user, role=role, name=user.username)
    session = SessionStore()
    session[auth.SESSION_KEY], session[auth.HASH_SESSION_KEY] = str(user.pk), user.get_session_auth_hash()
    session[auth.BACKEND_SESSION_KEY] = "allauth.account.auth_backends.AuthenticationBackend"
    session.create()
    return {"enrolment": enrolment.pk, "session": session.session_key}


def work_of(assignment):
    answers = Answer.objects.filter(question__assignment=assignment)
    drafts = Draft.objects.filter(question__assignment=assignment)
    suggestions = Suggestion.objects.filter(answer__in=answers)
    own = ["submission__enrolment", "question", "text"]
    return {
        "drafts": list(drafts.values_list(*own)),
        "answers": list(answers.values_list(*own)),
        "marks": list(Mark.objects.filter(answer__in=answers).values_list("answer", "points", "comment")),
        "unscored": list(answers.markable().filter(suggestion=None).values_list("pk", flat=True)),
        "failed": list(suggestions.filter(credit=None).values_list("answer", "answer__text")),
        "methods": list(suggestions.exclude(credit=None).values_list("method", flat=True).distinct()),
        "pending": ScoringRequest.objects.filter(question__assignment=assignment).count(),
    }


def last_save():
    return Draft.objects.latest("saved_at").saved_at


def pass_deadline(assignment):
    Assignment.objects.filter(pk=assignment).update(due_at=timezone.now() - timedelta(minutes=5))


def fingerprint():
    """Every row of every table, the shape of the tables, and the id that the next course would get."""
    tables = {}
    for model in apps.get_models(include_auto_created=True):
        rows = model._base_manager.order_by("pk").values_list()
        plain = sorted(json.dumps(row, default=exactly, sort_keys=True) for row in rows)
        tables[model._meta.db_table] = [len(plain), hashlib.sha256("".join(plain).encode()).hexdigest()]
    with connection.cursor() as cursor:
        shape = {
            table: sorted(map(definition, connection.introspection.get_constraints(cursor, table).values()))
            for table in connection.introspection.table_names()
        }
    course = Course.objects.create(title="Next")
    next_id = course.pk
    course.delete()
    return {"tables": tables, "shape": shape, "next_id": next_id}


def definition(constraint):
    """Without its name, which for a renamed table still holds the old one."""
    return json.dumps(constraint, sort_keys=True)


def exactly(value):
    return bytes(value).hex() if isinstance(value, bytes | memoryview) else str(value)


def add_oddities():
    """Values that a careless copy changes."""
    from allauth.socialaccount.models import SocialAccount
    from django.contrib.auth.models import Group

    from grading.models import StoredFeatures, Upload, UploadFile
    from tests.cast import add_answer, add_mark, build_cast

    cast = build_cast()
    answer = add_answer(cast.question, cast.classmate, "100% 'água' \\N\t\r\n\x01 %s 水 🙂")
    saved = [cast.question.rubric_items.create(text=text) for text in ("Où ?", "Why?")]
    add_mark(answer, "1.35", cast.instructor.user, saved=saved[::-1], seen_credit=0.1 + 0.2)
    StoredFeatures.objects.create(question=cast.question, digest="bytes", data=bytes(range(256)))
    StoredFeatures.objects.create(question=cast.question, digest="none", data=None)
    upload = Upload.objects.create(course=cast.course, user=cast.admin, choices={"é": [None, 1.5, "2"]})
    UploadFile.objects.create(upload=upload, data=bytes(range(256)) * 20_000)
    SocialAccount.objects.create(user=cast.admin, provider="somewhere", uid="1")  # has automatic dates
    cast.admin.groups.add(Group.objects.create(name="linked"))
    Course.objects.create(title="Deleted, with the highest id").delete()


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2])), default=str))
