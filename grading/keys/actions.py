"""Correcting an answer key."""

from django.db import transaction
from django.http import Http404

from courses.assignments.actions.locks import lock_questions
from courses.assignments.actions.questions import edit_question
from courses.models import Answer, Question, User
from grading.keys.marking import KeyMarker, marks_by_hand
from grading.keys.stored import key_of
from grading.scoring.keys import ExactKey


@transaction.atomic
def edit_key_question(question: Question, policy: str, user: User) -> int:
    """Says how many marks the key changed. The policy is for those given by hand."""
    lock_questions([question.pk])
    edit_question(question, [], policy or ("" if marks_by_hand(question) else "scale"), user)
    question.refresh_from_db(fields=["revision"])
    return KeyMarker(question, question.assignment.course.language).write(user)


@transaction.atomic
def accept_spelling(answer: Answer, user: User) -> int:
    """Give full marks for this answer's text from now on. Raises InvalidKey. Says how many marks changed."""
    question = lock_questions([answer.question_id]).get(answer.question_id)
    if not (question and question.has_key and isinstance(key := key_of(question), ExactKey)):
        raise Http404
    question.key = key.accepting(answer.text).to_json()
    return edit_key_question(question, "", user)
