"""Which of a file's answers and marks are new, and which differ from those in the course."""

from dataclasses import replace
from decimal import Decimal

from django.db.models import Max

from courses.formats import contents as files
from courses.formats.cells import plain
from courses.formats.messages import Message, gettext_noop, say
from courses.models import Answer, Question
from courses.models.assignments import MAX_TEXT
from courses.points import round_points
from grading.models import ticks_by_set
from grading.scoring.rubric.items import points_of
from grading.transfer.plan import AnswerPlan, ExistingAnswer, Plan
from grading.transfer.plan_dashes import where_dash_is_an_answer
from grading.transfer.plan_keys import KeyedAnswers, mark_to_import
from grading.transfer.plan_people import TOO_LONG
from grading.transfer.plan_rubrics import RubricPlan


def plan_answers(plan: Plan) -> None:
    questions, skipped = plan.questions, plan.skipped
    into = {each.source: each.question for each in questions}
    rubrics = {each.source: each.rubric for each in questions}
    stored = _stored([question.pk for question in into.values() if question.pk])
    marks = plan.choices.marks_of(plan.contents)
    language = plan.upload.course.language
    keyed = {
        source: KeyedAnswers(question, language) for source, question in into.items() if question.has_key
    }
    dashed = where_dash_is_an_answer(plan.contents, into, plan.notes)
    for student, attempt in plan.attempts:
        for answer in attempt.answers:
            if (question := into.get(answer.question)) is None:
                continue
            if len(longest := max(answer.text, answer.comment, key=len)) > MAX_TEXT:
                skipped.append(say(TOO_LONG, answer.row, text=longest, limit=MAX_TEXT))
                if not attempt.subsets:
                    continue
                answer = files.FileAnswer(answer.question, "", answer.row)  # it was served all the same
            if answer.may_be_dash and answer.question in dashed:
                answer = replace(answer, text="-")
            there = stored.get((student.enrolment.pk, question.pk)) if student.enrolment else None
            text = answer.text if answer.text.strip() else ""
            rubric = rubrics[answer.question]
            answer = _under_rubric(answer, rubric)
            points = _mark(answer, question, marks, skipped)
            by_key = None
            if with_key := keyed.get(answer.question):
                text = with_key.stored_text(text)
                by_key = with_key.points(text)
                if there:  # an option's words may have been corrected since
                    there = there._replace(text=with_key.stored_text(there.text))
            if with_key or answer.is_key_mark:
                has_other_mark = there is not None and there.points not in (None, by_key)
                points = mark_to_import(answer, points, by_key, has_other_mark, skipped)
            mark = (points, answer.comment, there, answer.is_unread, rubric, answer.ticks)
            _place(AnswerPlan(student, question, text, *mark), plan)


def _stored(question_ids: list[int]) -> dict[tuple[int, int], ExistingAnswer]:
    answers = Answer.objects.filter(question__in=question_ids, is_current=True)
    changed = dict(answers.values_list("pk").annotate(Max("mark_changes__changed_at")))
    rows = answers.values_list(
        "submission__enrolment",
        "question",
        "pk",
        "text",
        "version",
        "mark__points",
        "mark__comment",
        "mark__tick_set",
    )
    ticks = ticks_by_set({row[-1] for row in rows})
    return {(row[0], row[1]): ExistingAnswer(*row[2:7], ticks[row[7]], changed.get(row[2])) for row in rows}


def _under_rubric(answer: files.FileAnswer, plan: RubricPlan) -> files.FileAnswer:
    """Ticks go where their rubric goes. With no score beside them, the mark is their sum."""
    if answer.ticks is None:
        return answer
    if plan.rubric is None:
        return replace(answer, ticks=None)
    return replace(answer, score=points_of(plan.rubric, answer.ticks)) if answer.score is None else answer


def _mark(
    answer: files.FileAnswer, question: Question, wanted: str, skipped: list[Message]
) -> Decimal | None:
    if answer.score is None or wanted == "none":
        if answer.comment and wanted != "none":
            template = gettext_noop("The comment “%(text)s” is left out, since its answer has no mark.")
            skipped.append(say(template, answer.row, text=answer.comment))
        return None
    if not answer.score and not answer.comment and (wanted == "above-zero" or not answer.text.strip()):
        return None  # a blank counts as zero with no mark
    out_of = answer.question.points
    if answer.score > question.points + Decimal("0.005") or (
        out_of and round_points(out_of) != question.points
    ):
        template = gettext_noop(
            "The mark %(text)s for “%(name)s” does not fit a question of %(points)s points. "
            "The answer is imported without it."
        )
        skipped.append(
            say(template, answer.row, text=answer.score, name=question.text, points=plain(question.points))
        )
        return None
    return min(round_points(answer.score), question.points)


def _place(entry: AnswerPlan, plan: Plan) -> None:
    """Add what is missing. What differs is replaced only if asked, and never if marked since the upload."""
    stored = entry.stored
    if stored is None:
        plan.answers.append(entry)
    elif _same(entry.text, stored.text):
        if entry.points is None or (
            entry.points == stored.points
            and not entry.has_other_ticks
            and _same(entry.comment or stored.comment or "", stored.comment or "")
        ):
            return
        if stored.changed_at is None:
            plan.marks.append(entry)
        elif _may_replace(entry, stored, plan):
            plan.other_marks.append(entry)
            plan.marks += [entry] * plan.choices.replace_marks
    elif not stored.text and stored.changed_at is None:
        plan.answers.append(entry)
    elif entry.text and _may_replace(entry, stored, plan):
        plan.other_answers.append(entry)
        plan.answers += [entry] * plan.choices.replace_answers


def _may_replace(entry: AnswerPlan, stored: ExistingAnswer, plan: Plan) -> bool:
    if stored.changed_at and stored.changed_at > plan.upload.created_at:
        template = gettext_noop(
            "The answer of %(name)s to “%(text)s” was marked after this upload, so it stays."
        )
        person = entry.student.person
        plan.skipped.append(say(template, person.row, name=person.label, text=entry.question.text))
        return False
    return True


def _same(one: str, other: str) -> bool:
    return one == other or one.strip().splitlines() == other.strip().splitlines()
