"""No page or file depends on a mark, or its suggestion, while its reader is to give that mark again."""

import pytest
from django.db import transaction
from django.urls import reverse

from courses.models import Answer, Assignment, Question, Role
from grading.models import CalibrationAnswer, Mark, MarkChange, SecondMark, Suggestion, Tick
from tests.cast import add_item, add_mark, add_ticked_mark, enrol
from tests.grading.results.rows import add_scored, add_suggestions
from tests.grading.test_hidden_suggestions import PAGES, change_suggestions, content_of
from tests.routes import ROUTES, url_of

QUERIES = {"answers": ["", "?sort=mark", "?q=Secret", "?show=commented"], "item_answers": ["?show=all"]}


def marked_with_an_equal(cast):
    question = Question.objects.get(pk=cast.question.pk)
    marker = enrol(cast.course, "uma", Role.INSTRUCTOR).user
    add_suggestions([cast.answer])
    [equal] = add_scored(question, [cast.answer.text])
    item = add_item(question, "Says vapour.", 1)
    for answer in Answer.objects.filter(pk__in=[cast.answer.pk, equal.pk]):
        add_ticked_mark(answer, [item], marker=marker)
    return [cast.answer.pk, equal.pk], item


def changes_with_the_mark(name, url, client, ids, item):
    def pages():
        return [content_of(client, url + query) for query in QUERIES.get(name, [""])]

    before = pages()
    with transaction.atomic():
        for model in (Mark, MarkChange):
            model.objects.filter(answer__in=ids).update(points="0.25", comment="Secret", own_comment="Secret")
        Tick.objects.filter(item=item).update(is_ticked=False)
        change_suggestions(ids, "negation")
        after = pages()
        transaction.set_rollback(True)
    return after != before


@pytest.mark.parametrize("name", [name for name in PAGES if "stranger" not in ROUTES[name].allowed])
def test_nothing_changes_with_a_mark_that_the_reader_is_to_give_again(name, cast, ines, tariq):
    url = url_of(name, cast)
    ids, item = marked_with_an_equal(cast)
    SecondMark.objects.create(answer=cast.answer, marker=cast.instructor.user, tolerance=20)
    assert not changes_with_the_mark(name, url, ines.client, ids, item)
    if "assistant" in ROUTES[name].allowed:
        CalibrationAnswer.objects.create(answer=cast.answer, picked=cast.answer.mark_changes.last())
        assert not changes_with_the_mark(name, url, tariq.client, ids, item)


@pytest.mark.parametrize("name", ["answer", "answers", "submission", "insights", "regrade", "export_answers"])
def test_other_markers_pages_do_change(name, cast, ines):
    url = url_of(name, cast)
    ids, item = marked_with_an_equal(cast)
    SecondMark.objects.create(answer=cast.answer, marker=cast.assistant.user, tolerance=20)
    assert changes_with_the_mark(name, url, ines.client, ids, item)


def test_an_earlier_version_and_an_unmarked_equal_are_withheld_until_the_second_mark_is_given(cast, tariq):
    add_mark(cast.answer, 1, cast.instructor.user)
    Answer.objects.update(is_current=False)
    fields = {"question": cast.question, "handed_in_at": cast.answer.handed_in_at}
    revised = cast.submission.answers.create(text="It evaporates.", version=2, **fields)
    add_mark(revised, 2, cast.instructor.user)
    [equal] = add_scored(cast.question, [revised.text])
    SecondMark.objects.create(answer=revised, marker=cast.assistant.user, tolerance=20)
    urls = [reverse("answer", args=[one.pk]) for one in (cast.answer, revised, equal)]
    assert [tariq.client.post(url, {"points": "0"}).status_code for url in urls] == [403] * 3
    assert "Give second marks" in tariq.client.get(reverse("review", args=[cast.question.pk])).text
    tariq.client.post(reverse("second_mark", args=[revised.pk]), {"points": "2"})
    assert [tariq.client.get(url).status_code for url in urls] == [200] * 3


def test_it_is_not_shown_as_a_similar_answer(cast, tariq, score):
    [similar] = add_scored(cast.question, ["It turns into a vapour in the air."])
    Suggestion.objects.all().delete()
    add_mark(similar, 2, cast.instructor.user)
    score()
    url = reverse("answer", args=[cast.answer.pk])
    assert similar.text in tariq.client.get(url).text
    SecondMark.objects.create(answer=similar, marker=cast.assistant.user, tolerance=20)
    assert similar.text not in tariq.client.get(url).text


def test_the_release_page_lists_no_total_near_the_pass_mark(cast, ines):
    add_mark(cast.answer, 1, cast.assistant.user, kind="bulk")
    Assignment.objects.update(pass_percent=50)
    url = reverse("release", args=[cast.assignment.pk])
    assert ines.client.get(url).context["nearest"]
    [other] = add_scored(cast.question, ["Other"])
    add_mark(other, 2, cast.assistant.user)
    SecondMark.objects.create(answer=other, marker=cast.instructor.user, tolerance=20)
    assert not ines.client.get(url).context["nearest"]


@pytest.mark.parametrize("name", ["gradebook", "export_gradebook", "export_canvas", "export_evidence"])
def test_the_records_of_grades_say_why_they_are_closed(name, cast, ines):
    url = url_of(name, cast)
    add_mark(cast.answer, 1, cast.assistant.user)
    SecondMark.objects.create(answer=cast.answer, marker=cast.instructor.user, tolerance=20)
    reply = ines.client.get(url)
    assert (reply.status_code, "First finish your second marking" in reply.text) == (403, True)
