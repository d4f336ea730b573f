"""An instructor's edit of a whole rubric, and what it does to the marks."""

from dataclasses import dataclass
from functools import cache
from hashlib import sha256

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from courses.assignments.actions.locks import lock_questions
from courses.models import Question, User
from grading.marks.content import Amendment, MarkContent
from grading.marks.rubric_history import record_rubric_change
from grading.marks.writer import amend_marks
from grading.models import Mark, MarkChange, QuestionRubric, RubricItem, RubricSettings, load_ticks
from grading.pipeline.rubrics import forget_unaided, rescore_with_new_rubric


class PreviewNeededError(Exception):
    """The edit reaches marks, and the instructor has not seen how."""

    def __init__(self, effects: list[Amendment]) -> None:
        self.effects = effects


@dataclass(frozen=True)
class RubricEdit:
    before: QuestionRubric
    after: QuestionRubric  # not saved: its new items and groups have ids below 0
    notes: str
    is_hidden: bool

    @property
    def digest(self) -> str:
        """To tell whether this is the edit that was previewed."""
        return sha256(repr((self.before.snapshot(), self.after.snapshot())).encode()).hexdigest()

    def effects(self) -> list[Amendment]:
        """For each mark that moves, or carries an item with new words or points. It writes nothing."""
        edited = set()
        for pk, old in self.before.items.items():
            new = self.after.items[pk]
            if (old.text, old.points) != (new.text, new.points):
                edited.add(pk)
        marks = list(Mark.objects.filter(tick_set__question=self.before.question_id))
        load_ticks(marks)
        after_edit = cache(lambda content: content.after_edit(self.before, self.after))
        effects = []
        for mark in marks:
            content = MarkContent.of(mark)
            if after_edit(content) != content or edited & content.ticks.ticked:
                effects.append(Amendment(mark, after_edit(content)))
        return effects


@transaction.atomic
def save_edit(question: Question, edit: RubricEdit, previewed: str, user: User) -> int:
    """Says how many marks it reached. `previewed` is the digest of the edit whose effects were shown."""
    question = lock_questions([question.pk])[question.pk]
    if QuestionRubric.of(question).snapshot() != edit.before.snapshot():
        raise ValidationError(_("The rubric changed at the same moment. Save again."))
    effects = edit.effects()
    if effects and previewed != edit.digest:
        raise PreviewNeededError(effects)
    _store_items(question, list(edit.after.items.values()))
    RubricSettings(question=question, notes=edit.notes, is_hidden=edit.is_hidden).save()
    record_rubric_change(edit.before, QuestionRubric.of(question), user)
    if any(content.points != mark.points for mark, content, _origin in effects):
        forget_unaided(question.pk)
    amend_marks(effects, user, MarkChange.Cause.RUBRIC_EDITED)
    rescore_with_new_rubric(question.pk)
    return len(effects)


def _store_items(question: Question, items: list[RubricItem]) -> None:
    group_ids: dict[int | None, int | None] = {None: None}
    for position, item in enumerate(items, 1):
        if item.group and item.group_id not in group_ids:
            fields = {"name": item.group.name, "cap": item.group.cap}
            if question.rubric_groups.filter(pk=item.group.pk).update(**fields):
                group_ids[item.group_id] = item.group_id
            else:
                group_ids[item.group_id] = question.rubric_groups.create(**fields).pk
        RubricItem(
            pk=item.pk if item.pk > 0 else None,
            question=question,
            text=item.text,
            points=item.points,
            position=position,
            group_id=group_ids[item.group_id],
            is_retired=item.is_retired,
        ).save()
    question.rubric_groups.filter(items=None).delete()
