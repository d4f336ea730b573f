"""Scored answers, checks and requests, for the tests of what follows marking."""

from decimal import Decimal

from grading.finishing.actions.spot_checks import judge, start_check
from grading.marks.content import MarkContent
from grading.marks.writer import save_marks
from grading.models import Acceptance, FrozenSuggestion, Mark, MarkKind, Regrade, SpotCheck, Suggestion
from grading.results.actions.regrades import ask
from grading.results.actions.release import release
from tests.cast import add_answers, add_mark, new_mark
from tests.grading.review.marker import suggestion_for


def add_suggestions(answers, credit=1.0, **fields):
    """`credit` is one for all, or a list with one for each."""
    credits = credit if isinstance(credit, list) else [credit] * len(answers)
    fields = {"sts": 0.5, "cosine": 0.25} | fields
    Suggestion.objects.filter(answer__in=answers).delete()
    Suggestion.objects.bulk_create(
        suggestion_for(answer, credit, **fields) for answer, credit in zip(answers, credits, strict=True)
    )
    return answers


def add_scored(question, texts, credit=1.0, **fields):
    """`texts` is a list, or how many different ones to make."""
    if isinstance(texts, int):
        first = question.answers.count()
        texts = [f"Answer number {n}" for n in range(first, first + texts)]
    return add_suggestions(add_answers(question, texts), credit, **fields)


def sample_of(check):
    return list(check.sample.order_by("place"))


def add_acceptance(answers, points=2):
    """Marks accepted unread, whatever their risks."""
    decision = save_marks([new_mark(answer, points, kind=MarkKind.BULK) for answer in answers], None)
    return Acceptance.objects.create(assignment=answers[0].question.assignment, decision=decision)


def open_sample(answers):
    """An open check that drew just these answers."""
    question, size = answers[0].question, len(answers)
    check = SpotCheck.objects.create(
        assignment=question.assignment, number=1, pool_size=size, sample_size=size, tolerance=20
    )
    for place, answer in enumerate(answers, 1):
        frozen = {"key": Suggestion.objects.get(answer=answer).key, "points": 2, "out_of": question.points}
        FrozenSuggestion.objects.update_or_create(
            answer=answer, defaults=frozen | {"spot_check": check, "place": place}
        )
    return check


def run_check(assignment, marker, errors=0):
    """A finished check whose first answers were marked zero, and the others as accepted."""
    check = start_check(assignment)
    for drawn in sample_of(check):
        check.refresh_from_db()
        if check.is_open:
            judge(drawn, marker.user, MarkContent(Decimal(0) if drawn.place <= errors else drawn.points))
    check.refresh_from_db()
    return check


def release_marked(cast, points=1, **fields):
    add_mark(cast.answer, points, cast.instructor.user, **fields)
    release(cast.assignment, 7)
    cast.assignment.refresh_from_db()


def add_regrade(cast):
    release_marked(cast)
    ask(cast.answer, "Vapour is what evaporation makes.")
    return Regrade.objects.get(answer=cast.answer)


def points_of(answers):
    marks = Mark.objects.in_bulk([answer.pk for answer in answers])
    return [marks[answer.pk].points if answer.pk in marks else None for answer in answers]
