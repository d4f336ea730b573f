"""A copy starts from what the earlier marks taught, and holds nothing of the students who earned them."""

from decimal import Decimal
from itertools import product

import pytest
from django.urls import reverse

from courses.assignments.actions.copies import copy_assignment, copy_course
from courses.assignments.actions.revisions import revise
from courses.models import Course, Question, Role
from grading.administration.courses import purge, set_archived
from grading.administration.personal_data import erase, export
from grading.models import QuestionRubric, QuestionScoring, RubricSettings, StoredFeatures, Suggestion
from grading.pipeline.earlier import teaching_marks
from grading.pipeline.model_loader import model_loader
from grading.pipeline.work import look_for_work
from grading.scoring import adaptive
from tests.cast import add_answers, add_item, add_mark, add_question, add_ticked_mark, enrol

# This instructor wants the sun named, which the reference does not say.
STARTS = ["", "I think ", "Well, ", "After a while ", "On a dry day "]
WITH_SUN = [
    "the sun heats it",
    "sunshine warms the water",
    "the hot sun lifts it",
    "sunlight dries it",
    "the sun boils it off",
]
WITHOUT = [
    "the water evaporates",
    "it goes into the air",
    "it becomes a gas",
    "it turns to steam",
    "the air takes the water",
]
MARKED = {f"{start}{text}.": 2 * (text in WITH_SUN) for start, text in product(STARTS, WITH_SUN + WITHOUT)}
UNSEEN = {
    "Heat from the sun removes it.": 1,
    "The warm sun does it.": 1,
    "It evaporates to the air.": 0,
    "It changes to gas.": 0,
}
ODD = "Zebras drink it up."


@pytest.fixture(autouse=True)
def no_entailment(monkeypatch):
    """It only adds flags, and takes most of the time."""
    monkeypatch.setattr(model_loader(), "entailment", lambda language: None)


def next_term(course):
    instructor = course.enrolments.get(role=Role.INSTRUCTOR)
    copy = copy_course(course, course.title, "Next", instructor)
    return Question.objects.get(assignment__course=copy, position=1)


def course_of(question):
    return question.assignment.course


def suggested(answers):
    return [Suggestion.objects.get(answer=answer) for answer in answers]


def error_of(answers):
    errors = [abs(each.credit - UNSEEN[each.answer.text]) for each in suggested(answers)]
    return sum(errors) / len(errors)


def repeats_the_odd_mark(answer):
    [suggestion] = suggested([answer])
    return suggestion.credit == 1


@pytest.fixture
def odd(cast):
    """A wrong-looking answer with full marks, which only its own mark can explain."""
    [answer] = add_answers(cast.question, [ODD])
    add_mark(answer, 2)
    return answer


def test_a_copy_with_fifty_earlier_marks_is_scored_as_well_as_the_original(cast, score):
    original = add_answers(cast.question, list(UNSEEN))
    marked = add_answers(cast.question, list(MARKED))
    score()
    untaught = error_of(original)
    for answer in marked:
        add_mark(answer, MARKED[answer.text])
    copy = next_term(cast.course)
    copied = add_answers(copy, list(UNSEEN))
    score()
    assert error_of(copied) < error_of(original) + 0.02 < untaught / 2
    assert [each.mark for each in suggested(copied)] == [each.mark for each in suggested(original)]
    assert max(each.priority for each in suggested(copied)) <= 1  # no opening marks
    assert teaching_marks(course_of(copy).pk).count() == 50


def test_strictness_carries_over_to_a_new_question(cast, score):
    for answer in add_answers(cast.question, list(MARKED)[:20]):
        add_mark(answer, 0)
    score()
    courses = [course_of(next_term(cast.course)), Course.objects.create(title="Unrelated")]
    courses[0].assignments.all().delete()
    answers = []
    for course in courses:
        question = add_question(
            course.assignments.create(title="New"), "Why is ice slippery?", "Its surface melts."
        )
        answers += add_answers(question, ["The top of it melts a little."])
    score()
    taught, untaught = suggested(answers)
    assert taught.credit < untaught.credit - 0.1


def test_a_changed_question_does_not_repeat_earlier_marks_and_says_so(cast, odd, score, client_of):
    copy = next_term(cast.course)
    [answer] = add_answers(copy, [ODD])
    client, url = client_of(cast.instructor), reverse("marking_settings", args=[copy.pk])
    score()
    assert repeats_the_odd_mark(answer)
    assert "start from 1 earlier mark." in client.get(url).text
    copy.references.update(text="The wind blows it away.")
    revise([copy.pk])
    score()
    assert not repeats_the_odd_mark(answer)
    assert "only show how strictly you mark" in client.get(url).text


def test_a_chain_of_copies_outlasts_its_middle_and_ends_with_its_start(cast, odd, score):
    middle = course_of(next_term(cast.course))
    last = next_term(middle)
    [answer] = add_answers(last, [ODD])
    for course, is_taught in [(middle, True), (cast.course, False)]:
        score()
        set_archived(course, True)
        purge(course)
        score()
        assert repeats_the_odd_mark(answer) == is_taught
    assert QuestionScoring.objects.get(pk=last.pk).summary == ""


def test_a_course_that_holds_both_a_question_and_its_copy_can_be_deleted(cast, odd, score):
    copy = copy_assignment(cast.assignment, cast.course, "Again").questions.get()
    [answer] = add_answers(copy, [ODD])
    score()
    assert repeats_the_odd_mark(answer)
    set_archived(cast.course, True)
    purge(cast.course)
    assert not Question.objects.exists()


def test_erasing_a_student_removes_their_part_from_the_copies(cast, odd, score):
    copy = next_term(cast.course)
    [answer] = add_answers(copy, ["Zebras drink it all up."])
    score()
    [before], stored = suggested([answer]), StoredFeatures.objects.filter(question=copy)
    count = stored.count()
    erase(cast.admin, odd.submission.enrolment)
    assert (stored.count(), QuestionScoring.objects.get(pk=copy.pk).summary) == (0, "")
    score()
    assert stored.count() == count - 1
    assert suggested([answer])[0].credit < before.credit - 0.1


def test_what_an_archived_course_taught_survives_an_upgrade(cast, odd, score, monkeypatch):
    copy = next_term(cast.course)
    [answer] = add_answers(copy, [ODD])
    score()
    set_archived(cast.course, True)
    digests = set(StoredFeatures.objects.values_list("digest", flat=True))
    monkeypatch.setattr(adaptive, "FEATURES_VERSION", adaptive.FEATURES_VERSION + 1)
    assert look_for_work()
    score()
    assert not StoredFeatures.objects.filter(digest__in=digests).exists()
    assert repeats_the_odd_mark(answer)


def test_no_one_in_the_new_course_sees_an_earlier_answer(cast, odd, score, client_of):
    copy = next_term(cast.course)
    [answer] = add_answers(copy, ["Horses drink it up."])
    score()
    client = client_of(enrol(course_of(copy), "nora", Role.INSTRUCTOR))
    owners = {
        **dict.fromkeys(["review", "try_question", "marking_settings", "accept_again", "rubric"], copy),
        **dict.fromkeys(["export_answers", "export_questions"], copy.assignment),
        "answer": answer,
    }
    for name, owner in owners.items():
        page = client.get(reverse(name, args=[owner.pk]), {"format": "csv"}, follow=True)
        assert (page.status_code, "Zebras" in page.text) == (200, False), name
    assert "Zebras" not in str(export(answer.submission.enrolment))


def test_a_copy_keeps_the_rubric_and_earlier_ticks_follow_its_edits(cast, score):
    kept, reworded = (add_item(cast.question, text, 1) for text in ("Names the heat", "Names the vapour"))
    RubricSettings.objects.create(question=cast.question, notes="Be kind.", is_hidden=True)
    add_ticked_mark(add_answers(cast.question, [ODD])[0], [kept])
    copy = next_term(cast.course)
    rubric = QuestionRubric.of(copy)
    assert [item.text for item in rubric.live] == [kept.text, reworded.text]
    assert (rubric.notes, rubric.is_hidden) == ("Be kind.", True)
    copy.rubric_items.filter(text=kept.text).update(points=Decimal("0.5"))
    copy.rubric_items.filter(text=reworded.text).update(text="Names the wind")
    [answer] = add_answers(copy, [ODD])
    score()
    [suggestion] = suggested([answer])
    first, second = suggestion.tick_list
    assert (first.item, first.is_ticked, first.is_decided) == (rubric.live[0].pk, True, True)
    assert (second.is_decided, suggestion.mark) == (False, 0.25)
