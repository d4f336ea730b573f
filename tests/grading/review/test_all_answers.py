"""Marking on All answers, as a browser with no JavaScript sends it."""

from decimal import Decimal
from html.parser import HTMLParser

import pytest
from django.urls import reverse
from django.utils import timezone

from courses.models import Answer, Course, Question
from grading.models import Mark, Suggestion
from tests.cast import add_answers, add_mark
from tests.grading.review.marker import add_scored, points_of


class Controls(HTMLParser):
    """What the table's form would send untouched, and the values of its buttons."""

    def __init__(self, html):
        super().__init__()
        self.values, self.buttons, self.textarea = {"row": []}, {}, None
        self.feed(html.split('id="table"')[1].split("</form>")[0])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        if name == "row":
            self.values["row"].append(attrs["value"])
        elif tag == "button":
            self.buttons[name] = attrs.get("value")
        elif tag == "textarea":
            self.textarea = name
        elif attrs.get("type") == "checkbox":
            self.values |= {name: "on"} if "checked" in attrs else {}
        elif tag == "input":
            self.values[name] = attrs.get("value", "")

    def handle_data(self, data):
        if self.textarea:
            self.values[self.textarea] = data.removeprefix("\n").replace("\n", "\r\n")
            self.textarea = None


class Table:
    def __init__(self, marker, **query):
        self.client = marker.client
        self.url = reverse("answers", args=[marker.question.pk], query=query)
        self._show(self.client.get(self.url))

    def type(self, answer, **fields):
        self.values |= {f"{answer.pk}-{name}": value for name, value in fields.items()}
        return self

    def send(self, **fields):
        return self._show(self.client.post(self.url, self.values | fields, follow=True))

    def undo(self):
        return self.send(undo=self.buttons["undo"])

    def _show(self, response):
        assert response.status_code == 200
        controls = Controls(response.text)
        self.text, self.values, self.buttons = response.text, controls.values, controls.buttons
        self.texts = [row.answer.text for row, _ in response.context["rows"]]
        return self


def scored(question, *texts, risk=0.05, **fields):
    """Answers whose suggestion is 1.5 out of 2."""
    answers = add_scored(question, *texts, credit=0.75, **fields)
    Suggestion.objects.filter(answer__in=answers).update(
        mark=0.75, unaided_mark=0.75, risk=risk, unaided_risk=risk
    )
    return answers


def origins():
    return list(Mark.objects.order_by("pk").values_list("kind", "is_copy"))


def test_rows_take_typed_or_accepted_marks_and_equal_answers_share_a_row(question, ines):
    typed, accepted, equal, left = scored(question, "Magic " * 99, "It dries", "It  dries", "Sun")
    table = Table(ines)
    assert len(table.texts) == 3 and typed.text in table.text
    table.type(typed, points="0,5", comment="Why?").type(accepted, accept="on").send()
    assert points_of(typed, accepted, equal, left) == [0.5, 1.5, 1.5, None]
    assert origins() == [("typed", False), ("accepted", False), ("accepted", True)]
    assert Mark.objects.get(pk=typed.pk).comment == "Why?"


def test_a_stale_key_does_not_join_different_texts(question, ines):
    first, other = scored(question, "one", "two", key="same")
    Table(ines).type(first, points="2").send()
    assert points_of(first, other) == [2, None]


def test_confirming_takes_only_the_sure_suggestions_as_they_were_shown(question, ines):
    sure, changed = scored(question, "one", "two")
    doubtful = [*scored(question, "three", risk=0.3), *scored(question, "four", flags="negation")]
    table = Table(ines)
    assert "confirm" in table.buttons and table.text.count(">Unsure<") == 1
    table.send()
    assert not Mark.objects.exists()
    Suggestion.objects.update(mark=0, unaided_mark=0, risk=0, unaided_risk=0)
    [unseen] = scored(question, "ONE")
    table.type(changed, points="1").send(confirm="on")
    assert points_of(sure, changed, *doubtful, unseen) == [1.5, 1, None, None, None]


def test_a_late_equal_answer_is_offered_the_same_mark_unless_marks_conflict(question, ines):
    marked, late, high, low, torn = scored(question, "one", "One.", "two", "two", "two")
    add_mark(marked, 0.5, comment="Say more.")
    add_mark(high, 2)
    add_mark(low, 0)
    Table(ines).send(confirm="on")
    copy = Mark.objects.get(pk=late.pk)
    assert (copy.points, copy.comment, copy.is_copy, points_of(torn)) == (0.5, "Say more.", True, [None])


def test_a_mark_for_a_search_reaches_only_the_page_and_is_undone_whole(question, ines):
    *found, other = scored(question, *(f"sun {n}" for n in range(52)), "wind")
    add_mark(found[0], 2, comment="Good.")
    table = Table(ines, q="sun", sort="answer")
    shown = set(table.texts)
    table.send(select_all="on", points="1", comment="Not the sun.")
    assert set(Mark.objects.filter(points=1).values_list("answer__text", flat=True)) == shown
    assert len(shown) == 40 and points_of(other) == [None]
    assert Mark.objects.get(pk=found[0].pk).comment == "Good.\nNot the sun."
    table.type(found[1], comment="Typed before Undo").undo()
    assert list(Mark.objects.values_list("points", "comment")) == [(2, "Good.")]
    assert "Typed before Undo" in table.values.values()


def test_a_comment_alone_changes_neither_points_nor_how_they_came_about(cast, question, ines):
    theirs, unread, unmarked = scored(question, "one", "two", "three")
    add_mark(theirs, 0.5, cast.assistant.user, comment="Two\nlines")
    add_mark(unread, 2, kind="bulk")
    table = Table(ines).send(select_all="on", comment="See page 4.")
    assert "Give the points too" in table.text and not Mark.objects.filter(comment__contains="page")
    del table.values["select_all"]
    table.type(theirs, selected="on").type(unread, selected="on").send()
    assert list(Mark.objects.order_by("pk").values_list("points", "kind", "marker", "comment")) == [
        (0.5, "typed", cast.assistant.user_id, "Two\nlines\nSee page 4."),
        (2, "bulk", None, "See page 4."),
    ]
    table.type(unread, accept="on", points="").send()
    assert origins()[1] == ("accepted", False) and points_of(unread, unmarked) == [2, None]


def test_a_saved_comment_deducts_once(question, ines):
    marked, unmarked = scored(question, "one", "two")
    add_mark(marked, 1)
    saved = question.rubric_items.create(text="Say where.", points=-Decimal("0.5"))
    table = Table(ines)
    for _ in range(2):
        table.send(select_all="on", saved=saved.pk)
        assert list(Mark.objects.order_by("pk").values_list("points", "comment")) == [
            (0.5, "Say where."),
            (1.5, "Say where."),
        ]
    table.type(unmarked, comment="And why.").send()
    assert points_of(unmarked) == [1.5]


@pytest.mark.parametrize(
    ("row", "shared"), [({"points": "7"}, {}), ({"comment": "Hm"}, {}), ({}, {"points": "1"})]
)
def test_an_error_saves_nothing_and_keeps_what_was_typed(question, ines, row, shared):
    one, two, three = scored(question, "one", "two", "three")
    table = Table(ines).type(one, points="1", comment="Kept").type(two, accept="on").type(three, **row)
    typed = {
        name: value for name, value in (table.values | shared).items() if name[0].isdigit() or name in shared
    }
    table.send(**shared, q="no such answer")
    assert "Nothing was saved" in table.text and not Mark.objects.exists()
    assert typed.items() <= table.values.items()


def test_a_sort_or_another_page_saves_what_was_typed(question, ines):
    first, second, *_ = scored(question, *(f"text {n:02}" for n in range(41)))
    assert Table(ines, sort="answer").type(first, points="1").send(sort="answer", page=2).texts == ["text 40"]
    assert Table(ines, sort="answer").type(second, points="2").send(sort="-answer").texts[0] == "text 40"
    assert points_of(first, second) == [1, 2]


def test_a_newer_mark_is_shown_before_it_is_replaced(cast, question, ines):
    mine, equal, untouched = scored(question, "one", "one", "two")
    table = Table(ines)
    add_mark(equal, 0, cast.assistant.user, comment="Copied.")
    add_mark(untouched, 0.5)
    table.type(mine, points="2").send()
    assert "Changed meanwhile" in table.text and "Copied." in table.text
    assert points_of(mine, equal) == [None, 0]
    table.send()
    assert points_of(mine, equal, untouched) == [2, 2, 0.5]


def test_points_typed_out_of_two_are_not_saved_out_of_ten_unasked(question, ines):
    typed, accepted = scored(question, "one", "two")
    table = Table(ines).type(typed, points="2").type(accepted, accept="on")
    Question.objects.update(points=10)
    assert "points have changed" in table.send().text and not Mark.objects.exists()
    table.send()
    assert list(Mark.objects.values_list("points", "out_of")) == [(2, 10)]


def test_a_mark_stays_with_the_version_that_was_read(question, ines):
    [old] = scored(question, "one")
    table = Table(ines)
    Answer.objects.update(is_current=False)
    new = old.submission.answers.create(question=question, text="two", version=2, handed_in_at=timezone.now())
    assert "revised since" in table.type(old, points="2").send().text
    assert points_of(old, new) == [2, None]


def test_a_blind_marker_is_offered_nothing_and_their_marks_are_blind(question, ines):
    one, two = scored(question, "one", "two")
    ines.client.post(reverse("review_preferences", args=[question.pk]), {"blind": "true"})
    table = Table(ines)
    assert "Accept 1.5" not in table.text and "confirm" not in table.buttons
    table.type(one, points="1").type(two, accept="on").send(confirm="on")
    assert list(Mark.objects.values_list("answer", "is_blind", "seen_credit")) == [(one.pk, True, None)]


def test_an_archived_course_can_still_be_searched(question, ines):
    scored(question, "one", "two")
    Course.objects.update(archived_at=timezone.now())
    table = Table(ines, q="two")
    assert table.texts == ["two"] and 'id="table" method="get"' in table.text and not table.values["row"]


def test_similar_answers_are_sorted_together(question, ines, score):
    birds = ["Birds drink it.", "The birds drink all of it."]
    heat = ["The hot sun heats it up.", "It is heated by the sun."]
    add_answers(question, [birds[0], heat[0], birds[1], heat[1]])
    score()
    add_answers(question, ["Not scored yet"])
    texts = Table(ines, sort="likeness").texts
    assert (texts[:2], set(texts[2:4]), texts[4]) == (birds, set(heat), "Not scored yet")
