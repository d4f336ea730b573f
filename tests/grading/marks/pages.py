"""Forms sent as a browser sends them: with whatever the page filled in."""

from decimal import Decimal

from tests.courses.resubmission.pages import fill, forms_in, open_page


def send(client, page, button, **typed):
    return client.post(*fill(page, button, **typed), follow=True)


def save_mark(marker, answer, **typed):
    return send(marker.client, open_page(marker.client, "answer", answer), "Save", **typed)


def change_points(instructor, points, policy):
    page = open_page(instructor.client, "edit_question", instructor.question)
    form = next(form for form in forms_in(page) if "points" in form.values())
    instructor.client.post(*form.request(points=points, policy=policy))
    instructor.question.refresh_from_db()
    assert instructor.question.points == Decimal(points)


def edit_comment(instructor, comment, **typed):
    preview = send(
        instructor.client, open_page(instructor.client, "edit_comment", comment), "Preview", **typed
    )
    send(instructor.client, preview, "Save and update the marks")
