import re
from decimal import Decimal

import pytest
from django.urls import reverse

from courses.models import Question
from grading.models import Acceptance, AcceptedRisk, Mark, MarkKind, ScoringRequest, Suggestion
from tests.cast import add_mark, add_question
from tests.grading.results.rows import add_acceptance, add_scored, add_suggestions, points_of


class FinishPage:
    def __init__(self, assignment, client):
        self.assignment, self.client = assignment, client

    def open(self):
        """With the scorer's work done."""
        ScoringRequest.objects.all().delete()
        return self.read(self.client.get(reverse("finish_assignment", args=[self.assignment.pk])))

    def post(self, name, **data):
        return self.read(self.client.post(reverse(name, args=[self.assignment.pk]), data, follow=True))

    def accept(self):
        return self.post("accept_assignment", counted=self.outlook.sure_digest)

    def read(self, response):
        self.outlook, self.text = response.context["outlook"], re.sub(r"\s+", " ", response.text)
        return self


@pytest.fixture
def page(cast, client_of):
    return FinishPage(cast.assignment, client_of(cast.instructor))


@pytest.fixture
def marked(cast):
    """The 20 marks that a course needs."""
    answers = add_suggestions([cast.answer]) + add_scored(cast.question, 19)
    for answer in answers:
        add_mark(answer, 2)
    return answers


def test_under_half_a_mark_off_is_said_in_words(cast, page, marked):
    add_scored(cast.question, 5, risk=0.02)
    assert "Probably none of the 5 unread marks would be off." in page.open().text


def test_the_sentence_leads_from_the_first_marks_to_the_release(cast, page):
    assert "1 answer of this assignment has no mark yet." in page.open().text
    add_suggestions([cast.answer], risk=0.3, priority=4)
    answers = add_scored(cast.question, 21, risk=0.5) + add_scored(cast.question, 30, risk=0.02)
    assert "Mark three answers of each question first." in page.open().text
    add_mark(cast.answer, 2)
    assert "Mark 19 more answers first" in page.open().text
    assert "Accept 30 answers" not in page.text
    for answer in answers[:19]:
        add_mark(answer, 2)
    assert "About 2 of the 32 unread marks would be off. Read about 2 more" in page.open().text
    for answer in answers[19:21]:
        add_mark(answer, 2)
    assert "You have reached your target." in page.open().text and "Accept 30 answers" in page.text
    overview = page.client.get(reverse("assignment", args=[cast.assignment.pk])).text
    assert "Accept the sure answers" in overview and "Mark answers" not in overview
    assert "30 answers were marked." in page.accept().text and "Release marks" in page.text


def test_it_accepts_the_likeliest_mark_of_the_sure_answers_and_leaves_the_others(cast, marked, page):
    add_scored(cast.question, [""] * 40)  # blanks count towards the class's size, which leaves room
    sure = add_scored(cast.question, 1, 0.6, mark=1, risk=0.25)
    doubts = [{"risk": 0.26}, {"flags": "negation"}, {"awaits_entailment": True}, {"revision": 0}]
    doubts += [{"method": "sts"}, {"credit": None}]
    others = [add_scored(cast.question, 1, **{"risk": 0.01} | doubt)[0] for doubt in doubts]
    assert "The others stay in the queue." in page.open().text
    page.accept()
    assert points_of(sure + others) == [2] + [None] * 6
    assert Mark.objects.get(kind=MarkKind.BULK).pk == sure[0].pk
    assert AcceptedRisk.objects.values_list("answer", "risk").get() == (sure[0].pk, 0.25)


@pytest.mark.parametrize("change", ["mark", "flag", "hand-in", "refresh"])
def test_it_accepts_only_what_the_page_counted_and_only_on_fresh_risks(cast, marked, page, change):
    first, _ = add_scored(cast.question, 2, risk=0.01)
    page.open()
    if change == "hand-in":
        add_scored(cast.question, 1, risk=0.01)
        ScoringRequest.objects.all().delete()
    elif change == "refresh":
        add_mark(marked[0], 0)
    else:
        Suggestion.objects.filter(answer=first).update(**{"mark": 0} if change == "mark" else {"flags": "x"})
    assert "Nothing was accepted" in page.accept().text
    assert not Mark.objects.filter(kind=MarkKind.BULK).exists()


def test_accepting_again_and_again_does_not_pass_the_target(cast, marked, page):
    add_scored(cast.question, 100, risk=0.2)
    assert "20 answers were marked." in page.open().accept().text  # 4.06 of 120 may be off
    Suggestion.objects.filter(answer__mark__kind=MarkKind.BULK).update(risk=0)
    assert page.open().outlook.sure == []
    add_mark(Mark.objects.filter(kind=MarkKind.BULK).first().answer, 2)
    assert len(page.open().outlook.sure) == 1


def test_unread_marks_with_no_kept_risk_count_against_the_target(cast, marked, page):
    add_acceptance(add_scored(cast.question, 10, risk=0.5))
    add_scored(cast.question, 10, risk=0.01)
    assert (page.open().outlook.accepted_off, page.outlook.sure) == (5, [])


@pytest.mark.parametrize(("target", "sure"), [("2", 8), ("5", 40), ("10", 99), ("full", 30), ("0", 40)])
def test_the_target_decides_how_many_are_sure(cast, marked, page, target, sure):
    add_scored(cast.question, 30, risk=0.1)
    add_scored(cast.question, 70, 0.5, risk=0.1)
    assert len(page.post("choose_target", target=target).outlook.sure) == sure


def test_undo_keeps_the_marks_given_since(cast, marked, page):
    answers = add_scored(cast.question, 3, risk=0)
    page.open().accept()
    add_mark(answers[0], 1)
    assert "0 marks were removed" in page.post("undo_acceptance", acceptance=["x", "9" * 30]).text
    assert "2 marks were removed" in page.post("undo_acceptance", acceptance=Acceptance.objects.get().pk).text
    assert points_of(answers) == [1, None, None]


def test_an_answer_equal_to_a_marked_one_gets_its_whole_mark(cast, marked, page):
    saved = cast.question.rubric_items.create(text="Say where.", points=-Decimal("0.5"))
    first, equal = add_scored(cast.question, ["It boils", "it boils."], risk=0)
    add_mark(first, 1, comment="Not boiling.", saved=[saved])
    page.open().accept()
    mark = Mark.objects.get(answer=equal)
    assert (mark.points, mark.comment, mark.kind) == (0.5, "Say where.\nNot boiling.", "bulk")


def test_equal_answers_with_different_marks_leave_the_next_for_a_person(cast, marked, page):
    high, low, equal = add_scored(cast.question, ["It boils", "it boils", "it boils."], risk=0)
    add_mark(high, 2)
    add_mark(low, 0)
    assert "a person must mark the rest" in page.open().accept().text
    assert points_of([equal]) == [None]


def test_two_spellings_with_different_marks_each_pass_on_their_own(cast, marked, page):
    right, wrong, *late = add_scored(cast.question, ["Polish", "polish"] * 2, risk=0)
    add_mark(right, 2)
    add_mark(wrong, 0, comment="It needs a capital.")
    page.open().accept()
    assert points_of(late) == [2, 0]


def test_a_void_question_is_left_out(cast, marked, page):
    add_scored(add_question(cast.assignment, "Faulty", "None", outcome=Question.Outcome.VOID), 3, risk=0)
    assert (page.open().outlook.step, page.outlook.class_size) == ("done", 20)


def test_a_question_with_nothing_sure_leads_to_all_answers(cast, marked, page):
    hard = add_question(cast.assignment, "Why is ice slippery?", "A film of water.")
    add_scored(hard, 5, risk=0.6)
    add_scored(cast.question, 5, risk=0.01)
    links = re.findall(r'href="([^"]*)">Read these', page.open().text)
    assert links == [reverse("answers", args=[hard.pk]) + "?show=unmarked"]


@pytest.mark.parametrize(("off", "warns"), [(3, False), (9, True)])
def test_the_estimate_is_set_against_the_marks_so_far(cast, page, off, warns):
    for number, answer in enumerate(add_scored(cast.question, 20, risk=0.1, unaided_priority=0.1)):
        add_mark(answer, 0 if number < off else 2)
    add_mark(add_scored(cast.question, 1, risk=0.3, unaided_priority=4)[0], 0)
    text = page.open().text
    assert "among 20 answers that people marked, it expected about 2 suggestions" in text
    assert f"The real number was {off}." in text and ("has been too low" in text) == warns
