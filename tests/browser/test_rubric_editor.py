from django.urls import reverse

from grading.models import QuestionRubric


def test_rows_appear_as_they_are_needed_and_a_new_group_can_be_chosen_at_once(cast, page_of):
    page = page_of(cast.instructor)
    page.goto(reverse("rubric", args=[cast.question.pk]))
    for at, name in enumerate(["Causes", "Effects"]):
        page.get_by_label("Name of the group").nth(at).fill(name)
        page.get_by_label("Most points").nth(at).fill("1")
    for at in range(8):
        row = page.locator(".item-row").nth(at)
        row.get_by_label("Item").fill(f"Point {at}")
        row.get_by_label("Points").fill("0.5")
        row.get_by_label("Group").select_option(label="Causes" if at < 4 else "Effects")
    page.get_by_label("Points", exact=True).first.press("Enter")
    page.get_by_text("The rubric is saved.").wait_for()
    stored = [(item.text, item.group.name) for item in QuestionRubric.of(cast.question).live]
    assert stored == [(f"Point {at}", "Causes" if at < 4 else "Effects") for at in range(8)]
