"""One person's data. A person is an account with its enrolments, or an enrolment with no account."""

from collections import defaultdict
from typing import Any

from django.db import models, transaction
from django.db.models import Case, Model, Q, QuerySet, When
from django.db.models.deletion import get_candidate_relations_to_delete
from django.utils import timezone

from courses.accounts.sessions import delete_sessions_of
from courses.assignments.actions.revisions import revise
from courses.models import Answer, Enrolment, Question, Reference, Submission, User
from courses.people.actions.enrolments import keep_an_instructor
from courses.signals import answers_changed
from grading.administration.accounts import check_can_remove_admin
from grading.administration.locks import lock_for_erasing
from grading.models import (
    CalibrationMark,
    LmsMember,
    MarkChange,
    QuestionScoring,
    RubricItem,
    SecondMark,
    StoredFeatures,
    Tick,
    Trial,
    Upload,
)
from grading.pipeline.earlier import relearn_without

Person = User | Enrolment

_SECRETS = {"password", "digest", "token", "token_secret"}


def enrolments_of(person: Person) -> QuerySet[Enrolment]:
    mine = {"user": person.pk} if isinstance(person, User) else {"pk": person.pk}
    return Enrolment.objects.filter(**mine).select_related("course").order_by("course")


def _tries_of(person: Person) -> QuerySet[Trial]:
    tries = Trial.objects.by_students()
    return tries.filter(author=person) if isinstance(person, User) else tries.none()


def export(person: Person) -> dict[str, Any]:
    """Every row that erasing the person would delete, nested as the rows belong to one another."""
    enrolments = enrolments_of(person)
    data: dict[str, Any] = {"exported_at": timezone.now(), "account": None}
    if isinstance(person, User):
        [data["account"]] = _rows(User.objects.filter(pk=person.pk))
    assignments = Submission.objects.filter(enrolment__in=enrolments).values("assignment")
    tried = _tries_of(person).values("question")
    questions = Question.objects.filter(Q(assignment__in=assignments) | Q(pk__in=tried))
    marks = MarkChange.objects.filter(answer__submission__enrolment__in=enrolments)
    second = SecondMark.objects.filter(answer__submission__enrolment__in=enrolments)
    practice = CalibrationMark.objects.filter(
        Q(calibration_answer__answer__submission__enrolment__in=enrolments) | Q(marker__in=enrolments)
    )
    tick_sets = [pk for rows in (marks, second, practice) for pk in rows.values_list("tick_set", flat=True)]
    ticks = Tick.objects.filter(tick_set__in=set(tick_sets))
    items = RubricItem.objects.filter(Q(question__in=questions) | Q(pk__in=ticks.values("item")))
    unless_hidden = Case(When(question__rubric_settings__is_hidden=True, then=None), default="text")
    return data | {
        "enrolments": _rows(enrolments),
        # What the ids in those rows stand for.
        "courses": list(enrolments.values("course_id", "course__title", "course__term")),
        "questions": list(questions.values("id", "assignment_id", "assignment__title", "text", "points")),
        "tick_sets": list(ticks.values("tick_set_id", "item_id", "is_ticked")),
        "rubric_items": list(items.values("id", "question_id", "points", wording=unless_hidden)),
        "decisions_as_staff": _decisions(person) if isinstance(person, User) else {},
    }


def _rows(rows: QuerySet[Any]) -> list[dict[str, Any]]:
    """Found by following what deletion cascades to, so that no table can be forgotten."""
    meta = rows.model._meta
    shown = [field.attname for field in meta.concrete_fields if _is_shown(field)]
    found = {row[meta.pk.attname]: row for row in rows.values(*shown)}
    for relation in _relations(rows.model, models.CASCADE) if found else []:
        link, model = relation.field, relation.related_model
        children = defaultdict(list)
        for child in _rows(model._base_manager.filter(**{f"{link.name}__in": rows.values("pk")})):
            children[child[link.attname]].append(child)
        for parent, own in children.items():
            found[parent].setdefault(str(model._meta.verbose_name_raw), []).extend(own)
    return list(found.values())


def _is_shown(field: models.Field) -> bool:
    """An uploaded file is about other people."""
    return field.name not in _SECRETS and not isinstance(field, models.BinaryField)


def _relations(model: type[Model], on_delete: object) -> list[Any]:
    relations: Any = get_candidate_relations_to_delete(model._meta)
    return [relation for relation in relations if relation.on_delete is on_delete]


def _decisions(user: User) -> dict[str, int]:
    """How many rows about other people's work name this account. The rows are those people's data."""
    counts = {}
    for relation in _relations(User, models.SET_NULL):
        model, name = relation.related_model, relation.field.name
        if model is not Enrolment and (count := model._base_manager.filter(**{name: user}).count()):
            counts[f"{model._meta.verbose_name_raw}: {name}"] = count
    return counts


@transaction.atomic
def erase(admin: User, person: Person) -> None:
    """Delete the person and all that came of their text. Marks that they gave stay, without their name."""
    if isinstance(person, User):
        check_can_remove_admin(admin, person)
    lock_for_erasing(enrolments_of(person).values_list("course", flat=True), enrolments_of(person))
    enrolments = list(enrolments_of(person))
    for enrolment in enrolments:
        keep_an_instructor(enrolment)
    answers = Answer.objects.filter(submission__enrolment__in=enrolments)
    tries = _tries_of(person)
    question_ids = list({pk for rows in (answers, tries) for pk in rows.values_list("question", flat=True)})
    revise(Reference.objects.filter(source__in=answers).values_list("question", flat=True))
    # None of these says whose text it holds, so all of them go. Scoring makes the first two again.
    StoredFeatures.objects.filter(question__in=question_ids).delete()
    QuestionScoring.objects.filter(question__in=question_ids).update(summary="")
    relearn_without(question_ids)
    Upload.objects.filter(course__enrolments__in=enrolments, file__isnull=False).delete()
    # Anyone from the LMS who is not matched yet may be this person. The next sync lists the others again.
    LmsMember.objects.filter(lms_course__course__enrolments__in=enrolments, enrolment=None).delete()
    enrolments_of(person).delete()
    if isinstance(person, User):
        delete_sessions_of(person)
        User.objects.filter(pk=person.pk).delete()
    answers_changed.send(Answer, question_ids=question_ids)
