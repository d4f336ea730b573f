from playwright.sync_api import expect

from tests.browser.steps import accept, follow, press, sign_in
from tests.cast import PASSWORD, add_user
from tests.people import NEW_PASSWORD


def test_an_admin_invites_an_instructor_who_invites_a_student(live_server, new_page):
    add_user("ada", is_superuser=True)
    page = new_page(live_server.url)
    page.goto("/")
    sign_in(page, "ada", PASSWORD)
    page.get_by_role("banner").get_by_role("link", name="Administration").click()
    follow(page, "New course")
    page.get_by_label("Title").fill("Biology")
    page.get_by_label("Name", exact=True).fill("Nadia Benali")
    press(page, "Create the course")
    press(page, "Make a link to hand out")
    link = page.get_by_label("Link for Nadia Benali").input_value()
    press(page, "Sign out")

    accept(page, link, "nadia")
    follow(page, "People")
    follow(page, "Add people")
    page.get_by_label("One person on each line").fill("Zoé Martin, zoe@example.org, 00123, Lab A")
    press(page, "Preview")
    press(page, "Add people")
    follow(page, "Give them a way in")
    press(page, "Make 1 link to hand out")
    link = page.get_by_label("Link for Zoé Martin").input_value()
    press(page, "Sign out")

    accept(page, link, "zoe")
    press(page, "Sign out")
    expect(page.get_by_role("heading", level=1)).to_have_text("Sign in")
    page.go_back()  # the browser's next user
    expect(page.get_by_role("heading", level=1)).to_have_text("Sign in")
    page.goto(link)
    expect(page.get_by_role("heading", level=1)).to_have_text("This link no longer works")
    follow(page, "Sign in")
    sign_in(page, "nadia", NEW_PASSWORD)
    follow(page, "Biology")
    follow(page, "People")
    expect(page.get_by_role("row", name="Zoé Martin")).to_contain_text("Joined")
