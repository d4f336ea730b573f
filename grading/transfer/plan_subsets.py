"""Students who were served only some questions, and whose answers are in the course already."""

from collections import defaultdict
from dataclasses import replace

from courses.formats.contents import Attempt
from courses.formats.messages import Message, gettext_noop, say
from courses.models import Answer
from grading.transfer.plan_people import PersonPlan
from grading.transfer.plan_questions import QuestionPlan

OTHER_QUESTIONS = gettext_noop(
    "%(name)s was served other questions in an earlier import. Import this attempt into a new assignment."
)


def without_mixed_papers(
    attempts: list[tuple[PersonPlan, Attempt]], questions: list[QuestionPlan], skipped: list[Message]
) -> list[tuple[PersonPlan, Attempt]]:
    """Two draws of random questions must not add up to one longer paper."""
    titles = {each.question.assignment.pk: each.source.assignment for each in questions}
    if not any(titles) or not any(attempt.subsets for _, attempt in attempts):
        return attempts
    stored = defaultdict(set)
    answers = Answer.objects.filter(question__assignment__in=list(filter(None, titles)), is_current=True)
    for enrolment, assignment, pk in answers.values_list(
        "submission__enrolment", "question__assignment", "question"
    ):
        stored[enrolment, titles[assignment]].add(pk)
    ids = {each.source: each.question.pk for each in questions}
    kept = []
    for student, attempt in attempts:
        for title in attempt.subsets:
            earlier = stored[student.enrolment.pk, title] if student.enrolment else set()
            theirs = [each for each in attempt.answers if each.question.assignment == title]
            served = {ids[each.question] for each in theirs if each.question in ids}
            if earlier <= served:
                continue
            # Either a few corrections, which say nothing of what was served, or another draw.
            attempt = replace(attempt, subsets=attempt.subsets - {title})
            if not served <= earlier:
                skipped.append(say(OTHER_QUESTIONS, student.person.row, name=student.person.label))
                attempt = replace(attempt, answers=[each for each in attempt.answers if each not in theirs])
        kept.append((student, attempt))
    return kept
