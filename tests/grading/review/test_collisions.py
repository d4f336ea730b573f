from tests.cast import add_mark
from tests.courses.resubmission.pages import open_page
from tests.grading.marks.pages import save_mark, send
from tests.grading.review.marker import add_scored, points_of


def test_use_my_mark_replaces_only_the_marks_that_the_page_showed(question, ines, tariq):
    first, shown, later = add_scored(question, "it dries", "it dries up", "it dries out", group=1)
    page = open_page(ines.client, "answer", first)
    save_mark(tariq, first, points="1", members=[shown.pk])
    collision = send(ines.client, page, "Save", points="2", members=[shown.pk, later.pk])
    assert "it dries up" in collision.text
    assert "it dries out" not in collision.text
    add_mark(later, 1)
    assert "has another mark, which was kept" in send(ines.client, collision, "Use my mark").text
    assert points_of(first, shown, later) == [2, 2, 1]


def test_a_mark_that_comes_after_the_collision_page_collides_again(question, ines, tariq):
    [answer] = add_scored(question, "one")
    page = open_page(ines.client, "answer", answer)
    save_mark(tariq, answer, points="1")
    collision = send(ines.client, page, "Save", points="2")
    save_mark(tariq, answer, points="0")
    assert send(ines.client, collision, "Use my mark").status_code == 409
    assert points_of(answer) == [0]


def test_correcting_a_mistyped_mark_does_not_skip_the_collision_page(question, ines, tariq):
    [answer] = add_scored(question, "one")
    page = open_page(ines.client, "answer", answer)
    save_mark(tariq, answer, points="1")
    refused = send(ines.client, page, "Save", points="22")
    collision = send(ines.client, refused, "Save", points="2")
    assert (collision.status_code, points_of(answer)) == (409, [1])
    send(ines.client, collision, "Use my mark")
    assert points_of(answer) == [2]
