"""Adding items to a rubric. That moves no mark."""

from decimal import Decimal

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from courses.assignments.actions.locks import lock_questions
from courses.formats.rubric_cells import MOST_ITEMS
from courses.models import Question, User
from courses.templatetags.pages import points as in_points
from grading.marks.rubric_history import record_rubric_change
from grading.models import QuestionRubric, RubricItem, RubricSettings
from grading.pipeline.rubrics import rescore_with_new_rubric
from grading.scoring.rubric import items as scoring


def check_room(count: int) -> None:
    if count > MOST_ITEMS:
        raise ValidationError(_("A rubric can have at most %(most)s items.") % {"most": MOST_ITEMS})


def check_points(points: Decimal, most: Decimal) -> None:
    if abs(points) > most:
        raise ValidationError(_("Give from −%(most)s to %(most)s.") % {"most": in_points(most)})


def add_item(question: Question, text: str, points: Decimal, user: User | None) -> RubricItem:
    [item] = create_rubric(
        question, scoring.Rubric([scoring.ItemInput(0, text, points)], question.points), user
    )
    return item


@transaction.atomic
def create_rubric(question: Question, added: scoring.Rubric[Decimal], user: User | None) -> list[RubricItem]:
    """Add these items after any that the question has. Their groups are given by name."""
    question = lock_questions([question.pk])[question.pk]
    before = QuestionRubric.of(question)
    check_room(len(before.live) + len(added.items))
    groups = {group.name: group for group in question.rubric_groups.all()}
    last = max((item.position for item in before.items.values()), default=0)
    items = []
    for position, new in enumerate(added.items, last + 1):
        check_points(new.points, question.points)
        if new.group and new.group not in groups:
            groups[new.group] = question.rubric_groups.create(name=new.group, cap=added.caps.get(new.group))
        group = groups[new.group] if new.group else None
        items.append(
            RubricItem(question=question, text=new.text, points=new.points, position=position, group=group)
        )
    RubricItem.objects.bulk_create(items)
    record_rubric_change(before, QuestionRubric.of(question), user)
    rescore_with_new_rubric(question.pk)
    return items


def copy_rubric(source: Question, target: Question) -> dict[int, int]:
    """For a new question. Gives the id of each item's copy, by the id of the item."""
    rubric = QuestionRubric.of(source)
    groups, copies = {}, {}
    for position, item in enumerate(rubric.live, 1):
        if item.group and item.group_id not in groups:
            groups[item.group_id] = target.rubric_groups.create(name=item.group.name, cap=item.group.cap)
        group = groups.get(item.group_id)
        copies[item.pk] = RubricItem(
            question=target, text=item.text, points=item.points, position=position, group=group
        )
    RubricItem.objects.bulk_create(copies.values())
    if rubric.notes or rubric.is_hidden:
        RubricSettings.objects.create(question=target, notes=rubric.notes, is_hidden=rubric.is_hidden)
    return {pk: copy.pk for pk, copy in copies.items()}
