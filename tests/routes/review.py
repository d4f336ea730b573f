from decimal import Decimal

from grading.models import Reassessment, Trial
from tests.cast import add_answers, add_item, add_mark
from tests.grading.review.marker import add_suggestion, suggested_ticks
from tests.routes.route import INSTRUCTOR, STAFF, Route


def saved_comment(cast):
    comment = cast.question.rubric_items.create(text="Say where the water goes.", points=-Decimal("0.5"))
    return {"comment_id": comment.pk}


def full_desk(cast):
    """A flagged answer with a group, an equal answer and a saved comment."""
    equal, member = add_answers(cast.question, [cast.answer.text, "It becomes vapour."])
    for answer in (cast.answer, equal, member):
        add_suggestion(answer, 0.8, group=1, flags="changed-word", priority=1)
    saved_comment(cast)


def marked(cast):
    full_desk(cast)
    add_mark(cast.answer, 1.5, cast.assistant.user, comment="Nearly.")


def ticked(cast):
    item = add_item(cast.question, "Names evaporation.", 2)
    add_suggestion(cast.answer, 1, ticks=suggested_ticks({item: 0.6}, (3, 8)))
    return {"item_id": item.pk}


def changed_suggestion(cast):
    add_mark(cast.answer, 0, cast.assistant.user, kind="accepted")
    cast.question.revision += 1
    cast.question.save()
    Reassessment.objects.create(answer=cast.answer, revision=cast.question.revision, credit=1)


def trial(cast):
    fields = {"text": "It dries.", "method": "adaptive", "credit": 0.5, "low": 0.2, "high": 0.8}
    Trial.objects.create(question=cast.question, author=cast.instructor.user, **fields)


def allocation(cast):
    return {"allocation_id": cast.assignment.allocations.create(marker=cast.assistant).pk}


ROUTES = {
    "review_assignment": Route(STAFF, prepare=full_desk),
    "review": Route(STAFF, prepare=full_desk),
    "answer": Route(STAFF, prepare=marked),
    "skip_answer": Route(STAFF, post_only=True),
    "undo_mark": Route(STAFF, post_only=True),
    "review_preferences": Route(STAFF, post_only=True),
    "answers": Route(STAFF, prepare=marked),
    "item_answers": Route(STAFF, prepare=ticked),
    "submission": Route(STAFF, prepare=marked),
    "marking_settings": Route(INSTRUCTOR),
    "mute_flag": Route(INSTRUCTOR, post_only=True),
    "make_reference": Route(INSTRUCTOR, post_only=True),
    "accept_again": Route(INSTRUCTOR, prepare=changed_suggestion),
    "try_question": Route(INSTRUCTOR, prepare=trial),
    "markers": Route(INSTRUCTOR, prepare=allocation),
    "withdraw_allocation": Route(INSTRUCTOR, post_only=True, prepare=allocation),
}
