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


def row_of(item, **typed):
    return {f"item-{item.pk}-{name}": value for name, value in typed.items()}


def save_rubric(instructor, typed):
    """Save, and confirm the preview if there is one."""
    page = send(
        instructor.client, open_page(instructor.client, "rubric", instructor.question), "Save", **typed
    )
    if "This edit reaches" in page.text:
        page = send(instructor.client, page, "Save and update the marks")
    assert "The rubric is saved." in page.text
    return page


def edit_item(instructor, item, **typed):
    return save_rubric(instructor, row_of(item, **typed))
