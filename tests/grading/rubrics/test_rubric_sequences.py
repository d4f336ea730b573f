"""After any sequence of ticks, adjustments, edits and Undo, a mark is its ticks' points plus its adjustment.

The model shares no code with the product. SHORTMARK_SEQUENCES=200 runs more than the suite has time for.
"""

import os
from dataclasses import dataclass, replace
from decimal import Decimal

from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from grading.marks.writer import record_verdicts, undo
from grading.models import Mark
from tests.cast import add_answers, add_item, add_ticked_mark
from tests.grading.marks.pages import change_points, edit_item, save_rubric

ZERO = Decimal(0)
places = st.sampled_from(range(4))  # two causes in a group, an effect and a deduction
answers = st.sampled_from([0, 1])
quarters = st.sampled_from([Decimal(number) / 4 for number in (1, 2, 3, 4)])
adjustments = st.sampled_from([Decimal(number) / 4 for number in (0, -3, 1, 4)])


@dataclass(frozen=True)
class ModelMark:
    ticked: frozenset
    adjustment: Decimal
    decision: object


class Marking(RuleBasedStateMachine):
    def __init__(self, instructor, user, items, answers):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.instructor, self.user, self.items, self.answers = instructor, user, items, answers
        instructor.question.refresh_from_db()
        self.points, self.cap, self.most = [item.points for item in items], Decimal(1), Decimal(2)
        self.marks = [[], []]  # for each answer, a stack whose top is the mark

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    def in_range(self, points):
        return min(max(points, ZERO), self.most)

    def points_of(self, mark):
        worth = [points if at in mark.ticked else ZERO for at, points in enumerate(self.points)]
        ticks = self.in_range(min(sum(worth[:2]), self.cap) + sum(worth[2:]))
        return self.in_range(ticks + mark.adjustment)

    @initialize()
    def begin_with_replaced_marks(self):
        for at in (0, 1, 0, 1):
            self.mark(at, frozenset(range(len(self.marks[at]), 4)), Decimal(at) / 4)

    @rule(at=answers, ticked=st.frozensets(places), adjustment=adjustments)
    def mark(self, at, ticked, adjustment):
        stored = add_ticked_mark(self.answers[at], [self.items[place] for place in ticked], adjustment)
        self.marks[at].append(ModelMark(ticked, adjustment, stored.decision))

    @rule(at=answers, place=places)
    def turn_one_tick(self, at, place):
        if stack := self.marks[at]:
            ticked = stack[-1].ticked ^ {place}
            decision = record_verdicts(self.items[place], {self.answers[at].pk: place in ticked}, self.user)
            stack.append(ModelMark(ticked, stack[-1].adjustment, decision))

    @rule(at=answers)
    def undo(self, at):
        if self.marks[at]:
            undo(self.marks[at].pop().decision, self.user)

    @rule(place=places, points=quarters)
    def edit_points(self, place, points):
        self.points[place] = -points if place == 3 else points
        edit_item(self.instructor, self.items[place], points=self.points[place])

    @rule(cap=quarters)
    def edit_cap(self, cap):
        self.cap = cap * 2
        save_rubric(self.instructor, {f"group-{self.items[0].group_id}-cap": self.cap})

    @rule()
    def add_an_item(self):
        save_rubric(self.instructor, {"item-new1-text": "Another point", "item-new1-points": "1"})

    @rule()
    def double_the_questions_points(self):
        self.most, self.cap, self.points = self.most * 2, self.cap * 2, [points * 2 for points in self.points]
        self.marks = [[replace(one, adjustment=one.adjustment * 2) for one in stack] for stack in self.marks]
        change_points(self.instructor, str(self.most), "scale")

    @invariant()
    def marks_agree(self):
        for answer, stack in zip(self.answers, self.marks, strict=True):
            stored = [(mark.points, mark.ticks.ticked) for mark in Mark.objects.filter(answer=answer)]
            expected = [(self.points_of(one), {self.items[at].pk for at in one.ticked}) for one in stack[-1:]]
            assert stored == expected


def test_a_mark_is_its_ticks_and_its_adjustment_after_any_sequence(cast, question, ines):
    group = question.rubric_groups.create(name="Causes", cap=1)
    items = [add_item(question, text, 1, group) for text in ("Heat", "Wind")]
    items += [add_item(question, "Vapour", 1), add_item(question, "Vague.", -0.5)]
    written = add_answers(question, ["one", "two"])
    run_state_machine_as_test(
        lambda: Marking(ines, cast.instructor.user, items, written),
        settings=settings(
            max_examples=int(os.environ.get("SHORTMARK_SEQUENCES", 6)),
            stateful_step_count=12,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
        ),
    )
